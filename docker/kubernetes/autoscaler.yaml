# Keeps two daemons ready beyond those that are playing.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: phalanx
spec:
  fleetName: phalanx
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 50
