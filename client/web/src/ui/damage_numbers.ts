import type { Changes, DecodedFrame } from "phalanx-client";

import type { Camera } from "../scene/camera";
import { cssColour } from "./dom";

const LIFE_S = 0.9;
const RISE_PX = 26;
const FONT_PX = 12;
/** Beyond this distance numbers would hide the battle that they describe. */
const FARTHEST_CM = 16_000;
/** A number is left out if a living one is in the same square of the screen. */
const SPACING_PX = 56;

interface DamageNumber {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly bornS: number;
  readonly text: string;
  readonly colour: string;
  readonly scale: number;
  readonly square: string;
}

export class DamageNumbers {
  private living: DamageNumber[] = [];

  add({ popups, setup }: DecodedFrame, { jumped, shownS, frameS }: Changes, camera: Camera): void {
    this.living = jumped ? [] : this.living.filter(({ bornS }) => shownS < bornS + LIFE_S);
    if (camera.distanceCm > FARTHEST_CM) return;
    const taken = new Set(this.living.map(({ square }) => square));
    for (const { count, location, values } of popups.values()) {
      for (let row = 0; row < count; row++) {
        const [x, y, groundCm] = location.subarray(3 * row);
        const [value, style, scale, aboveCm] = values.subarray(4 * row);
        const z = groundCm + aboveCm;
        const px = camera.pixelOf(x, y, z);
        if (px === undefined) continue;
        const square = `${Math.round(px.x / SPACING_PX)} ${Math.round(px.y / SPACING_PX)}`;
        if (taken.has(square)) continue;
        taken.add(square);
        const text = value < 1 ? value.toFixed(1) : value.toFixed(0);
        const colour = cssColour(setup.popupStyles[style].rgb);
        this.living.push({ x, y, z, bornS: frameS, text, colour, scale, square });
      }
    }
  }

  draw(context: CanvasRenderingContext2D, camera: Camera, shownS: number): void {
    context.save();
    context.textAlign = "center";
    context.lineJoin = "round";
    context.lineWidth = 3;
    context.strokeStyle = "rgb(20 14 8 / 0.8)";
    for (const { x, y, z, bornS, text, colour, scale } of this.living) {
      const age = (shownS - bornS) / LIFE_S;
      const px = camera.pixelOf(x, y, z);
      if (age < 0 || age > 1 || px === undefined) continue;
      context.globalAlpha = 1 - age ** 4;
      context.font = `700 ${Math.round(FONT_PX * scale)}px system-ui, sans-serif`;
      context.fillStyle = colour;
      context.strokeText(text, px.x, px.y - RISE_PX * Math.sqrt(age));
      context.fillText(text, px.x, px.y - RISE_PX * Math.sqrt(age));
    }
    context.restore();
  }
}
