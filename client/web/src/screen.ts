import {
  type Battle,
  type Changes,
  type DecodedFrame,
  grown,
  type Rect,
  union,
  wallClockS,
} from "phalanx-client";
import { OrderKind, type OrderT, type PlaybackAction } from "phalanx-client/wire";

import { Commander } from "./command/commander";
import type { Selection } from "./command/selection";
import { Battlefield } from "./scene/battlefield";
import { Camera } from "./scene/camera";
import { Renderer } from "./scene/renderer";
import type { Settings } from "./settings";
import { Controls } from "./ui/controls";
import { DamageNumbers } from "./ui/damage_numbers";
import { byId, clearedContext } from "./ui/dom";
import { type MatchControls, MatchPanel } from "./ui/match_panel";
import { Minimap } from "./ui/minimap";
import { drawOrderMarks, drawSelectionBox } from "./ui/order_marks";
import * as overlay from "./ui/overlay";
import { RegimentBar } from "./ui/regiment_bar";
import { Timeline } from "./ui/timeline";

/** How far beyond everything that is known the camera may look, where there is no map. */
const ROAMING_CM = 10_000;
const LONGEST_STEERING_STEP_S = 0.25;

export interface ScreenListener extends MatchControls {
  /** The user gives its seat up. False if the page is to stay as it is. */
  leave(): boolean;
  order(order: OrderT): void;
  controlPlayback(action: PlaybackAction, value?: number): void;
  /** The page is about to draw, and so can take more frames. */
  beforeDrawing(nowS: number): void;
}

/** All that the user sees and touches. */
export class Screen {
  readonly camera = new Camera();
  readonly timeline: Timeline;
  readonly match: MatchPanel;
  private readonly canvas = byId("field", HTMLCanvasElement);
  private readonly marks = byId("marks", HTMLCanvasElement);
  private readonly grid = byId("grid", HTMLInputElement);
  private readonly minimap = new Minimap(this.camera);
  private readonly renderer: Renderer;
  private readonly commander: Commander;
  private readonly controls: Controls;
  private readonly regiments: RegimentBar;
  private damageNumbers = new DamageNumbers();
  private field: Battlefield | undefined;
  /** What the instances were last filled for; undefined once a new frame has come. */
  private filledFor: { cameraVersion: number; selection: Selection } | undefined;
  private drawn = { atS: -Infinity, shownS: 0, grid: false };

  constructor(
    private readonly settings: Settings,
    private readonly listener: ScreenListener,
  ) {
    this.renderer = new Renderer(this.canvas, settings.frugal);
    this.commander = new Commander(this.camera, listener.order.bind(listener));
    this.timeline = new Timeline(listener.controlPlayback.bind(listener));
    this.match = new MatchPanel(listener);
    this.regiments = new RegimentBar(this.commander, this.camera);
    this.controls = new Controls(this.canvas, this.camera, this.commander, this.shortcuts());
    this.resize();
    addEventListener("resize", this.resize.bind(this));
    this.canvas.addEventListener("webglcontextrestored", this.resize.bind(this));
    requestAnimationFrame(this.animate.bind(this, wallClockS()));
  }

  enter(battle: Battle, seat: number | undefined): void {
    const { setup } = battle;
    // After a reconnection the camera stays where the user had put it.
    const sameField =
      JSON.stringify(this.field?.battle.setup.field) === JSON.stringify(setup.field);
    this.field?.dispose();
    this.camera.follow(battle.terrain);
    this.field = new Battlefield(battle, this.renderer.materials);
    this.damageNumbers = new DamageNumbers();
    this.commander.enter(this.field, seat);
    overlay.showSetup(setup, seat, this.listener.leave.bind(this.listener));
    if (sameField) return;
    this.confineCamera(setup.field);
    this.camera.frame(this.settings.view ?? setup.field);
  }

  absorb(frame: DecodedFrame, changes: Changes): void {
    if (this.field === undefined) return;
    this.field.absorb(frame, changes);
    this.filledFor = undefined;
    this.damageNumbers.add(frame, changes, this.camera);
    overlay.showFrame(frame.table, frame.setup);
    if (changes.overview !== null) this.confineCamera(this.knownGround(this.field));
    if (changes.hud !== undefined) {
      overlay.showTeamStrengths(changes.hud);
      this.regiments.update(changes.hud, frame.setup);
      this.minimap.raiseAlarms(changes.hud, this.commander.team, wallClockS());
    }
  }

  private knownGround({ battle, overview }: Battlefield): Rect {
    const { map, field } = battle.setup;
    return map?.area ?? union(field, overview.area ?? field);
  }

  private confineCamera(known: Rect): void {
    const roamingCm = this.field?.battle.setup.map === undefined ? ROAMING_CM : 0;
    this.camera.confine(grown(union(known, this.settings.view ?? known), roamingCm));
  }

  private shortcuts(): Map<string, () => void> {
    const seeItAll = (): void => {
      if (this.field !== undefined) this.camera.frame(this.knownGround(this.field));
    };
    return new Map([
      ["Home", seeItAll],
      ["KeyG", () => (this.grid.checked = !this.grid.checked)],
      ["KeyO", () => document.body.classList.toggle("bare")],
      ["KeyX", this.commander.halt.bind(this.commander, OrderKind.Stop)],
      ["KeyH", this.commander.halt.bind(this.commander, OrderKind.Hold)],
      ["KeyP", this.match.togglePause.bind(this.match)],
      ["Escape", this.commander.deselect.bind(this.commander)],
      ["Space", this.timeline.togglePause.bind(this.timeline)],
    ]);
  }

  private resize(): void {
    this.renderer.resize(this.canvas.clientWidth, this.canvas.clientHeight);
    this.camera.resize(this.canvas.clientWidth, this.canvas.clientHeight);
  }

  private animate(lastS: number): void {
    const nowS = wallClockS();
    requestAnimationFrame(this.animate.bind(this, nowS));
    this.listener.beforeDrawing(nowS);
    this.controls.steer(Math.min(nowS - lastS, LONGEST_STEERING_STEP_S));
    if (this.field === undefined || nowS - this.drawn.atS < 1 / this.settings.maxDrawsPerS) return;
    if (this.renderer.isBusy) return;
    this.drawField(this.field, nowS);
    this.drawPanels(this.field, nowS);
  }

  /** A still picture, as of a paused recording, is not drawn again. */
  private drawField(field: Battlefield, nowS: number): void {
    const { camera, filledFor, drawn } = this;
    const { selection } = this.commander;
    const stale = filledFor?.cameraVersion !== camera.version || filledFor.selection !== selection;
    if (stale) field.refill(camera, selection);
    this.filledFor = { cameraVersion: camera.version, selection };
    this.drawn = { atS: nowS, shownS: field.battle.shownS, grid: this.grid.checked };
    if (stale || this.drawn.shownS !== drawn.shownS || this.drawn.grid !== drawn.grid) {
      this.renderer.draw(field, camera, this.drawn.grid);
    }
  }

  private drawPanels(field: Battlefield, nowS: number): void {
    const { camera, controls } = this;
    const { battle, units } = field;
    const context = clearedContext(this.marks);
    this.damageNumbers.draw(context, camera, battle.shownS);
    drawOrderMarks(context, camera, this.commander, battle.hud, nowS);
    if (controls.box !== undefined) drawSelectionBox(context, controls.box);

    this.minimap.draw(field, nowS);
    this.regiments.showSelection();
    overlay.showUnitsInView(battle.overviewOnly ? undefined : units.count);
    if (controls.pointer !== undefined) {
      overlay.showCursor(camera.groundAt(controls.pointer), battle);
    }
  }
}
