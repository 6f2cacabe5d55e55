# A sweep in four shards. A pod that is tried again resumes from its shard's file.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: phalanx-sweep
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: phalanx-sweep
spec:
  completionMode: Indexed
  completions: 4  # the N of --shard I/N
  parallelism: 4
  backoffLimit: 8
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        fsGroup: 10001
      containers:
        - name: sweep
          image: phalanx
          imagePullPolicy: IfNotPresent
          command: [phalanx, sweep]
          args:
            - /usr/share/phalanx/scenarios/skirmish_1k.toml
            - --seeds=200
            - --vary=types.footman.health=80,100,120
            - --bots
            - --shard=$(JOB_COMPLETION_INDEX)/4
            - --out=/data/shard-$(JOB_COMPLETION_INDEX).csv
          resources:
            requests: {cpu: "2", memory: 512Mi}
            limits: {cpu: "2", memory: 512Mi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: phalanx-sweep}
