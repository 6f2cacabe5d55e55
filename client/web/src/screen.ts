import {
  type Battle,
  boundsOf,
  type Changes,
  type DecodedFrame,
  grown,
  intersection,
  type OrderOutcome,
  type Rect,
  union,
  wallClockS,
} from "phalanx-client";
import type { OrderT } from "phalanx-client/wire";

import { Commander } from "./command/commander";
import { Picker } from "./command/picker";
import { budgetLeft } from "./command/prices";
import { Selection } from "./command/selection";
import { Battlefield } from "./scene/battlefield";
import { Camera } from "./scene/camera";
import { Renderer } from "./scene/renderer";
import type { Settings } from "./settings";
import { CommandPanel } from "./ui/command_panel";
import { Controls } from "./ui/controls";
import { DamageNumbers } from "./ui/damage_numbers";
import { byId, clearedContext, setText } from "./ui/dom";
import { Keyboard } from "./ui/keyboard";
import { Marks } from "./ui/marks";
import { Messages } from "./ui/messages";
import { Minimap } from "./ui/minimap";
import { showClock, showStanding } from "./ui/standing";
import * as statistics from "./ui/statistics";

/** How far beyond everything that is known the camera may look, where there is no map. */
const ROAMING_CM = 10_000;
const OPENING_MARGIN_CM = 2_000;
const LONGEST_STEERING_STEP_S = 0.25;
const HELD_FINGER_RING_PX = 40;
const NOTHING = new Selection();

export interface ScreenListener {
  order(order: OrderT): Promise<OrderOutcome>;
  shortcut(code: string): (() => void) | undefined;
  /** The page is about to draw, and so can take more frames. */
  beforeDrawing(nowS: number): void;
}

/** The battle, and all that the user does to it. */
export class Screen {
  readonly camera = new Camera();
  readonly messages = new Messages(this.camera);
  private readonly canvas = byId("field", HTMLCanvasElement);
  private readonly marks = byId("marks", HTMLCanvasElement);
  private readonly grid = byId("grid", HTMLInputElement);
  private readonly minimap = new Minimap(this.camera, () => this.commander);
  private readonly controls = new Controls(this.canvas, this.camera, () => this.commander);
  private readonly keyboard = new Keyboard(this.camera, this.shortcut.bind(this));
  private readonly renderer: Renderer;
  private damageNumbers = new DamageNumbers();
  private field: Battlefield | undefined;
  private seat: number | undefined;
  private panel: CommandPanel | undefined;
  private takesOrders = false;
  private needsFraming = false;
  /** What the instances were last filled for; undefined once a new frame has come. */
  private filledFor: { cameraVersion: number; selection: Selection } | undefined;
  private drawn = { atS: -Infinity, shownS: 0, grid: false };

  constructor(
    private readonly settings: Settings,
    private readonly listener: ScreenListener,
  ) {
    this.renderer = new Renderer(this.canvas, settings.frugal);
    this.resize();
    addEventListener("resize", this.resize.bind(this));
    this.canvas.addEventListener("webglcontextrestored", this.resize.bind(this));
    const help = byId("help", HTMLDialogElement);
    byId("show-help", HTMLElement).addEventListener("click", help.showModal.bind(help));
    byId("see-all", HTMLElement).addEventListener("click", this.seeItAll.bind(this));
    byId("show-stats", HTMLElement).addEventListener("click", () => {
      statistics.unfoldStatistics(byId("overlay", HTMLElement).hidden);
    });
    requestAnimationFrame(this.animate.bind(this, wallClockS()));
  }

  /** After a reconnection the camera stays where the user had put it. */
  enter(battle: Battle, seat: number | undefined, keepsCamera: boolean): void {
    const { setup } = battle;
    const before = this.field;
    const sameField = JSON.stringify(before?.battle.setup.field) === JSON.stringify(setup.field);
    before?.dispose();
    this.camera.follow(battle.terrain);
    const field = (this.field = new Battlefield(battle, this.renderer.materials));
    this.damageNumbers = new DamageNumbers();
    void field.units.studio
      .load(() => (this.filledFor = undefined))
      .then((warnings) => {
        for (const text of warnings) this.messages.post({ text, isBad: true });
      });
    this.panel?.commander.resume(field);
    if (seat !== undefined) this.panel ??= this.panelFor(seat, field);
    if (before === undefined || seat !== this.seat) {
      statistics.unfoldStatistics(seat === undefined && matchMedia("(width >= 640px)").matches);
    }
    this.seat = seat;
    document.title = `${setup.name} – Phalanx`;
    setText(
      "scenario",
      setup.delayS > 0 ? `${setup.name}, ${setup.delayS.toFixed(0)} s behind` : setup.name,
    );
    if (!sameField) this.confineCamera(setup.field);
    this.needsFraming ||= before === undefined || !(sameField || keepsCamera);
  }

  /** The selection and the groups were of another match or another seat. */
  dismissCommander(): void {
    this.panel = undefined;
    this.messages.clear();
    for (const id of ["regiments", "card"]) byId(id, HTMLElement).replaceChildren();
  }

  /** Orders are taken while a connection may come back, but the panel shows only while it is there. */
  allowOrders(takesOrders: boolean, isConnected: boolean): void {
    this.takesOrders = takesOrders;
    byId("command", HTMLElement).hidden = this.commander === undefined || !isConnected;
    document.body.classList.toggle("playing", this.commander !== undefined);
  }

  absorb(frame: DecodedFrame, changes: Changes): void {
    const { field, seat } = this;
    if (field === undefined) return;
    const commander = this.panel?.commander;
    field.absorb(frame, changes);
    commander?.absorb(changes);
    this.filledFor = undefined;
    this.damageNumbers.add(frame, changes, this.camera);
    statistics.showFrame(frame.table, frame.setup);
    showClock(field.battle);
    if (changes.overview !== null) this.confineCamera(this.knownGround(field));
    if (changes.hud !== undefined) this.minimap.raiseAlarms(changes.hud, seat, wallClockS());
    if (changes.game !== undefined)
      showStanding(field.battle, seat, commander && budgetLeft(commander));
    if (seat !== undefined) this.messages.report(changes, field.battle, seat);
    if (this.needsFraming) this.frameAtFirst(field);
  }

  private get commander(): Commander | undefined {
    return this.takesOrders ? this.panel?.commander : undefined;
  }

  private panelFor(seat: number, field: Battlefield): CommandPanel {
    const commander = new Commander(seat, field, this.camera, {
      order: this.listener.order.bind(this.listener),
      isQueueKeyHeld: () => this.keyboard.isHeld("Space"),
    });
    return new CommandPanel(commander, this.camera);
  }

  private knownGround({ battle, overview }: Battlefield): Rect {
    const { map, field } = battle.setup;
    return map?.area ?? union(field, overview.area ?? field);
  }

  private confineCamera(known: Rect): void {
    const roamingCm = this.field?.battle.setup.map === undefined ? ROAMING_CM : 0;
    this.camera.confine(grown(union(known, this.settings.view ?? known), roamingCm));
  }

  private frameAtFirst({ battle }: Battlefield): void {
    this.needsFraming = false;
    this.panel?.update();
    if (this.settings.view === undefined) this.frame(this.openingView(battle));
    else this.camera.frame(this.settings.view);
  }

  /** On a map, a player starts with the forces that it knows of, and with its building ground. */
  private openingView({ setup, regiments, enemies }: Battle): Rect {
    if (this.seat === undefined || setup.map === undefined || regiments.length === 0) {
      return setup.field;
    }
    const forces = grown(boundsOf([...regiments, ...enemies]), OPENING_MARGIN_CM);
    const { area, types = [], obstacles = [] } = setup.catalogue.allowances.at(this.seat) ?? {};
    const buildingGround = types.length + obstacles.length > 0 ? area : undefined;
    return intersection(union(forces, buildingGround ?? forces), setup.field);
  }

  private seeItAll(): void {
    if (this.field !== undefined) this.frame(this.knownGround(this.field));
  }

  private frame(area: Rect): void {
    const heightOf = (id: string): number => byId(id, HTMLElement).offsetHeight;
    this.camera.frame(area, heightOf("top"), heightOf("command") + heightOf("timeline"));
  }

  private shortcut(event: KeyboardEvent): (() => void) | undefined {
    const ofCommander = this.commander && this.panel?.shortcut(event);
    if (ofCommander !== undefined || event.ctrlKey || event.metaKey) return ofCommander;
    if (event.code === "Home") return this.seeItAll.bind(this);
    if (event.code === "KeyG") return () => (this.grid.checked = !this.grid.checked);
    if (event.code === "KeyO") return () => document.body.classList.toggle("bare");
    return this.listener.shortcut(event.code);
  }

  private resize(): void {
    this.renderer.resize(this.canvas.clientWidth, this.canvas.clientHeight);
    this.camera.resize(this.canvas.clientWidth, this.canvas.clientHeight);
  }

  private animate(lastS: number): void {
    const nowS = wallClockS();
    requestAnimationFrame(this.animate.bind(this, nowS));
    this.listener.beforeDrawing(nowS);
    this.keyboard.steer(Math.min(nowS - lastS, LONGEST_STEERING_STEP_S));
    this.panel?.update();
    if (this.field === undefined || nowS - this.drawn.atS < 1 / this.settings.maxDrawsPerS) return;
    if (this.renderer.isBusy) return;
    this.drawField(this.field, nowS);
    this.drawMarks(this.field, nowS);
    this.minimap.draw(this.field, nowS);
    const { battle, units } = this.field;
    const { pointer } = this.controls;
    statistics.showUnitsInView(battle.overviewOnly ? undefined : units.count);
    if (pointer !== undefined) statistics.showCursor(this.camera.groundAt(pointer), battle);
  }

  /** A still picture, as of a paused recording, is not drawn again. */
  private drawField(field: Battlefield, nowS: number): void {
    const { camera, filledFor, drawn } = this;
    const selection = this.commander?.selection ?? NOTHING;
    const stale = filledFor?.cameraVersion !== camera.version || filledFor.selection !== selection;
    if (stale) field.refill(camera, selection);
    this.filledFor = { cameraVersion: camera.version, selection };
    this.drawn = { atS: nowS, shownS: field.battle.shownS, grid: this.grid.checked };
    if (stale || this.drawn.shownS !== drawn.shownS || this.drawn.grid !== drawn.grid) {
      this.renderer.draw(field, camera, this.drawn.grid);
    }
  }

  private drawMarks(field: Battlefield, nowS: number): void {
    const { camera, commander } = this;
    const { box, pointer, lineStart, heldAt } = this.controls;
    const context = clearedContext(this.marks);
    const marks = new Marks(context, camera, field.battle);
    this.damageNumbers.draw(context, camera, field.battle.shownS);
    marks.structures(commander?.selection.obstacle);
    if (commander !== undefined) marks.orders(commander, nowS);
    const selected = new Set(commander?.selection.regiments.map(({ id }) => id));
    for (const flag of new Picker(field, camera).flags())
      marks.flag(flag, selected.has(flag.regiment.id));
    if (heldAt !== undefined) marks.ring(heldAt, HELD_FINGER_RING_PX);
    if (box !== undefined) marks.selectionBox(box);
    if (box !== undefined || pointer === undefined) return;
    const preview = commander?.aiming?.preview({
      at: camera.groundAt(pointer),
      px: pointer,
      from: lineStart,
    });
    if (preview !== undefined) marks.preview(preview, pointer);
  }
}
