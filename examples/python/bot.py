"""Plays red, offline or on a daemon: bot.py SCENARIO.toml, or bot.py HOST:PORT."""

import sys

import numpy as np
import phalanx


def think(world: phalanx.World) -> list[phalanx.Order]:
    """Once a second, sends everyone at the enemy who is nearest to the army's centre."""
    if world.tick % world.tick_rate_hz != 0:
        return []
    units = world.units
    is_mine = units.team == world.team_id("red")
    mine, theirs = units.position_cm[is_mine], units.position_cm[~is_mine]
    if len(mine) == 0 or len(theirs) == 0:
        return []
    nearest = theirs[np.linalg.norm(theirs - mine.mean(axis=0), axis=1).argmin()]
    return [phalanx.Order("attack_move", uids=units.uid[is_mine], to_cm=nearest)]


def play_offline(scenario: str) -> str | None:
    with phalanx.World(scenario) as world:
        while not world.is_finished:
            for order in think(world):
                world.order("red", order)
            world.step()
        return world.winner


def play_live(address: str) -> str | None:
    with phalanx.Peer(address, seats=["red"]) as peer:
        for world in peer.ticks():
            for order in think(world):
                peer.order("red", order)
        return peer.result().winner


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    play = play_offline if sys.argv[1].endswith(".toml") else play_live
    print("winner:", play(sys.argv[1]))
