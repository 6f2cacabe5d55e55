"""Learns to win slingers.toml with NumPy alone, by the policy gradient (REINFORCE).

All five slingers share one linear policy. It prints their wins before and after, on seeds that the
training never uses.
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import phalanx

Array = npt.NDArray[Any]

SCENARIO = Path(__file__).with_name("slingers.toml")
TEST_SEED = 10**9
TEST_BATTLES = 100
TRAINING_WORLDS = 32
DISCOUNT = 0.95
LEARNING_RATE = 0.1


def open_batch(worlds: int) -> phalanx.Batch:
    return phalanx.Batch(SCENARIO, worlds, teams=["red"], friends=0, enemies=2, auto_reset=False)


def inputs_of(batch: phalanx.Batch) -> Array:
    rows = batch.observation.copy()
    rows[:, :, 0, [phalanx.Feature.X, phalanx.Feature.Y]] = 0  # the field is the same everywhere
    return rows.reshape(*batch.alive.shape, -1)


def play(batch: phalanx.Batch, weights: Array, random: np.random.Generator) -> list[Array]:
    """One battle in each world. Gives four arrays, each indexed by step, world and agent."""
    steps = []
    while not (is_over := batch.terminated | batch.truncated).all():
        inputs, is_acting = inputs_of(batch), batch.alive & ~is_over[:, None]
        logits = np.where(batch.action_mask, inputs @ weights, -np.inf)
        chances = np.exp(logits - np.max(logits, axis=-1, keepdims=True))
        chances /= chances.sum(axis=-1, keepdims=True)
        actions = (logits + random.gumbel(size=logits.shape)).argmax(axis=-1)
        batch.step(actions)
        surprise = np.eye(chances.shape[-1])[actions] - chances
        steps.append((inputs, surprise, batch.reward.copy(), is_acting))
    return [np.stack(column) for column in zip(*steps)]


def gradient_of(inputs: Array, surprise: Array, rewards: Array, is_acting: Array) -> Array:
    """Toward the actions that were followed by more reward than their inputs promised."""
    returns = rewards * is_acting
    for step in reversed(range(len(returns) - 1)):
        returns[step] += DISCOUNT * returns[step + 1]
    inputs, surprise, returns = inputs[is_acting], surprise[is_acting], returns[is_acting]
    ridge = np.eye(inputs.shape[1])
    promised = inputs @ np.linalg.solve(inputs.T @ inputs + ridge, inputs.T @ returns)
    advantages: Array = np.subtract(returns, promised)
    return np.asarray(inputs.T @ (surprise * advantages[:, None]) / len(inputs))


def train(weights: Array, rounds: int, random: np.random.Generator) -> None:
    batch = open_batch(TRAINING_WORLDS)
    mean, power = np.zeros_like(weights), np.zeros_like(weights)
    for number in range(1, rounds + 1):
        batch.reset()
        gradient = gradient_of(*play(batch, weights, random))
        mean += 0.1 * (gradient - mean)  # Adam
        power += 0.01 * (gradient**2 - power)
        spread = np.sqrt(power / (1 - 0.99**number)) + 1e-8
        weights += LEARNING_RATE * mean / (1 - 0.9**number) / spread
        print(f"round {number}: won {batch.has_won('red').mean():.0%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--seed", type=int, default=0, help="of the policy's choices")
    parser.add_argument("--record", metavar="FILE.phx", help="keep one of the last battles")
    options = parser.parse_args()
    random = np.random.default_rng(options.seed)
    test = open_batch(TEST_BATTLES)
    weights = np.zeros((inputs_of(test).shape[-1], test.action_mask.shape[-1]))

    test.reset(TEST_SEED)
    while not (test.terminated | test.truncated).all():
        test.step(phalanx.Action.NONE)
    print(f"with no orders: won {test.has_won('red').sum()} of {TEST_BATTLES}")
    test.reset(TEST_SEED)
    play(test, weights, random)
    print(f"before: won {test.has_won('red').sum()} of {TEST_BATTLES}")
    train(weights, options.rounds, random)
    test.reset(TEST_SEED)
    play(test, weights, random)
    print(f"after: won {test.has_won('red').sum()} of {TEST_BATTLES}")
    if options.record:
        test.world(0).save_recording(options.record, overwrite=True)


if __name__ == "__main__":
    main()
