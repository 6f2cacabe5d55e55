"""A thin client of generated code and a socket: wire_client.py PORT FIXTURE"""

import io
import math
import socket
import sys
from collections.abc import Iterator
from importlib import import_module
from typing import Any

flatbuffers: Any = import_module("flatbuffers")


def generated(name: str) -> Any:
    """A class of the package, which exists only while the check runs."""
    module = import_module(f"phalanx_wire.fb.{name.removesuffix('T')}")
    return getattr(module, name.rpartition(".")[2])


def build(name: str, **fields: object) -> Any:
    table = generated(f"{name}T")()
    for field, value in fields.items():
        getattr(table, field)
        setattr(table, field, value)
    return table


def payload(table: Any) -> bytes:
    builder = flatbuffers.Builder()
    builder.Finish(table.Pack(builder))
    return bytes(builder.Output())


def send(connection: socket.socket, kind: str, **fields: object) -> None:
    body_type = getattr(generated("MessageBody"), kind)
    message = build("Message", bodyType=body_type, body=build(kind, **fields))
    builder = flatbuffers.Builder()
    builder.FinishSizePrefixed(message.Pack(builder), b"PHXM")
    connection.sendall(builder.Output())


def messages(stream: io.BufferedReader) -> Iterator[tuple[str, Any]]:
    while prefix := stream.read(4):
        root = generated("Message").GetRootAs(stream.read(int.from_bytes(prefix, "little")))
        body = generated("MessageT").InitFromObj(root).body
        yield type(body).__name__.removesuffix("T"), body


def read_fixture(path: str) -> None:
    with open(path, "rb") as stream:
        for kind, body in messages(stream):
            if kind == "Probe":
                print("probe of table", body.parts[0].table)
            elif kind == "DesyncReport":
                print("desync in table", body.table.decode())


def join(connection: socket.socket) -> None:
    send(connection, "Hello", wireVersion=1, role=generated("Role").Thin, seats=["red"])
    goal = build("WorldPoint", y=600 * 256)
    for sequence, selection in enumerate(("Regiment", "None_")):
        kind = getattr(generated("SelectionKind"), selection)
        order = build("Order", selection=kind, regiment=1, toSubcm=goal, facingQ16=0)
        send(connection, "SubmitOrder", sequence=sequence, payload=payload(order))
    arrays = generated("frames.Arrays")
    subscription = build(
        "frames.Subscription",
        arrays=arrays.Location | arrays.Orientation,
        encoding=generated("frames.Encoding").Plain,
    )
    send(connection, "Subscribe", payload=payload(subscription))


def follow(connection: socket.socket) -> None:
    soldier = ""
    for kind, body in messages(connection.makefile("rb")):
        if kind == "Ping":
            send(connection, "Pong", stamp=body.stamp)
        elif kind == "OrderResult":
            print("order", body.sequence, "has refusal", body.refusal)
        elif kind == "FrameData":
            send(connection, "FrameAck")
            root = generated("frames.Frame").GetRootAs(bytes(body.payload))
            for batch in generated("frames.FrameT").InitFromObj(root).agents or []:
                y_m = batch.transforms.location[1] / 100
                facing_deg = math.degrees(2 * math.asin(abs(batch.transforms.orientation[2])))
                soldier = f"soldier at {y_m:.0f} m faces {facing_deg:.0f}"
        elif kind == "MatchEnd":
            print(f"{soldier}\nstate {body.stateHash:016x}")
            return


if __name__ == "__main__":
    read_fixture(sys.argv[2])
    with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as daemon:
        join(daemon)
        follow(daemon)
