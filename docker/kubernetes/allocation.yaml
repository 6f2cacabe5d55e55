# One match, as a matchmaker asks for it. Give it to `kubectl create`.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    - matchLabels:
        agones.dev/fleet: phalanx
  metadata:
    annotations:
      phalanx/match-id: final-17
      phalanx/scenario: two_on_two
      phalanx/seed: "42"
      phalanx/required-seats: west
      phalanx/bot-seats: east
