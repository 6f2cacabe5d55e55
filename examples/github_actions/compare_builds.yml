# Checks that all your builds simulate the same battle to the same hashes, and names the first tick,
# unit and field if one does not. Copy it to .github/workflows/ and set the three values below.
name: Compare builds

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  BUILD: ./dev build # builds your phalanx, with your extensions in it
  PHALANX: build/bin/phalanx
  SCENARIO: config/scenarios/battle_10k.toml

defaults:
  run:
    shell: bash

jobs:
  record:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: bash -c "$BUILD"
      - name: Record the reference battle
        run: |
          "$PHALANX" run "$SCENARIO" --bots --ticks 1800 --record reference.phx
      - uses: actions/upload-artifact@v4
        with:
          name: reference
          path: reference.phx

  verify:
    needs: record
    name: verify (${{ matrix.runner }}, ${{ matrix.compiler }})
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
        compiler: [g++, clang++]
    runs-on: ${{ matrix.runner }}
    container: debian:12
    timeout-minutes: 45
    env:
      CXX: ${{ matrix.compiler }}
    steps:
      - uses: actions/checkout@v4
      - if: matrix.compiler == 'clang++'
        run: apt-get update && apt-get install --yes --no-install-recommends clang
      - run: bash -c "$BUILD"
      - uses: actions/download-artifact@v4
        with:
          name: reference
      - name: Check every hash
        run: |
          mkdir results
          "$PHALANX" verify reference.phx --threads 3 --hashes results/hashes.log \
            --junit results/junit.xml --desync-dir results
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: results-${{ matrix.runner }}-${{ strategy.job-index }}
          path: results

  # A bundle holds the world of the build that strayed. The reference build supplies the other.
  explain:
    needs: verify
    if: failure() && needs.verify.result == 'failure'
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: bash -c "$BUILD"
      - uses: actions/download-artifact@v4
        with:
          pattern: results-*
      - name: Name the fields
        run: |
          shopt -s nullglob
          status=0
          for bundle in results-*/*.phxd; do
            echo "$bundle"
            "$PHALANX" diff "$bundle" || status=$?
          done
          exit "$status"
