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
                - /usr/share/phalanx/scenarios/skirmish_1k.toml
                - --agones
                - --required-seats=all
                - --ready-timeout=0  # it would run while the daemon waits to be allocated
                - --record=/data/match.phx
                - --result=/data/result.json
              env:
                # The pod is named after its GameServer, which an allocation tells the matchmaker.
                - name: PHALANX_MATCH_ID
                  valueFrom:
                    fieldRef: {fieldPath: metadata.name}
                - name: PHALANX_SECRET
                  valueFrom:
                    secretKeyRef: {name: phalanx, key: secret}
                # The volume goes with the pod, so this is how the result gets out.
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
