# Daemons that wait for Agones to allocate them, and that each play one match.
# Put your own copy of the image in `image`, and make the secret first: see docs/deployment.md.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: phalanx
spec:
  replicas: 2
  template:
    spec:
      container: phalanxd  # Agones needs this as soon as the pod has a second container
      ports:
        - {name: game, portPolicy: Dynamic, containerPort: 7777, protocol: TCP}
        - {name: http, portPolicy: Dynamic, containerPort: 7778, protocol: TCP}
      health:
        initialDelaySeconds: 5
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          terminationGracePeriodSeconds: 10
          securityContext:
            fsGroup: 10001
          containers:
            - name: phalanxd
              image: phalanx
              imagePullPolicy: IfNotPresent
              args:
                - /usr/share/phalanx/scenarios/skirmish_1k.toml  # unless the allocation names one
                - --scenario-dir=/usr/share/phalanx/scenarios
                - --agones
                - --await-allocation
                - --required-seats=all
                - --on-ready-timeout=cancel
                - --record=/data/{match_id}.phx
                - --result=/data/{match_id}.json
              env:
                - name: PHALANX_SECRET
                  valueFrom:
                    secretKeyRef: {name: phalanx, key: secret}
                # This volume goes with the pod, so this is how the result gets out.
                - name: PHALANX_RESULT_WEBHOOK
                  valueFrom:
                    secretKeyRef: {name: phalanx, key: result-webhook}
              resources:
                requests: {cpu: "1", memory: 512Mi}
                limits: {cpu: "1", memory: 512Mi}
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: data, mountPath: /data}
          volumes:
            - name: data
              emptyDir: {}
