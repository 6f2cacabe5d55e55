// Takes a seat and hunts the enemy down: node win.js HOST:PORT SEAT
import { argv, exit, stdout } from "node:process";

import { Client, distance, orders } from "phalanx-client";

const [address, seat] = argv.slice(2);
const client = new Client(address, { seat, name: "hunter" });
/** @type {Map<number, number>} Each of our regiments, and the enemy that it was sent at. */
const quarries = new Map();

client.on("frame", ({ regiments, enemies, setup }) => {
  const { minX, minY, maxX, maxY } = setup.field;
  for (const own of regiments.filter(({ team }) => team === client.team)) {
    const nearest = [...enemies].sort((a, b) => distance(own, a) - distance(own, b)).at(0);
    if (quarries.get(own.id) === (nearest?.id ?? 0)) continue;
    quarries.set(own.id, nearest?.id ?? 0);
    // With nobody in sight, look on the far side of the field.
    const farSide = { x: minX + maxX - own.x, y: minY + maxY - own.y };
    const units = { regiment: own.id };
    const order = nearest
      ? orders.attackRegiment(units, nearest.id)
      : orders.attackMove(units, farSide);
    void client.order(order).then(({ fate }) => fate === "sealed" || quarries.delete(own.id));
  }
});

const { winner, seats } = await client.finished();
stdout.write(`${winner ?? "nobody"} won\n`);
exit(seats[client.team ?? 0].alliance === winner ? 0 : 1);
