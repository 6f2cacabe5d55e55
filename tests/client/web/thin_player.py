"""thin_player.py ADDRESS CA_FILE plays blue, and gives an order for each line on stdin."""

import json
import select
import sys

import phalanx


def main() -> None:
    notices: list[phalanx.Notice] = []
    with phalanx.ThinClient(
        sys.argv[1], seat="blue", ca_file=sys.argv[2], reconnect=True
    ) as client:
        client.wait()
        while client.wait(0.05).state != "ended":
            notices += client.notices()
            if select.select([sys.stdin], [], [], 0)[0] and sys.stdin.readline():
                print("gave", client.order("blue", phalanx.Order("hold")), file=sys.stderr)
        notices += client.notices()
    sealed = [notice.sequence for notice in notices if notice.kind == "order_sealed"]
    returns = sum(notice.kind == "reconnected" for notice in notices)
    print(json.dumps({"sealed": sealed, "returns": returns}))


if __name__ == "__main__":
    main()
