// The ways in which a fix can be written in the project, best first.
import type { Ref } from '../../browser/page/refs.js';
import type { LocalFrame } from '../../browser/tab/frames.js';
import { pageApi } from '../../browser/tab/world.js';
import type { Declared } from '../../sources/cascade.js';
import { Tracing } from '../../sources/tracing.js';
import { memoize } from '../../util/memoize.js';
import type { Fix, Patient } from '../fixes/diagnosis.js';
import { isLogical, LOGICAL } from '../fixes/remedy.js';
import { inDarkTheme } from './in-theme.js';
import { innerName, placeInProse, placeInside } from './inside.js';
import type * as Api from './page/api.js';
import { isMadeBy, Styling } from './place.js';
import type { Placement } from './placement.js';
import { aroundTable, scrollsTable } from './wrap.js';

const inPage = pageApi<typeof Api>('edits');

/** On the element itself: a fixed size as a limit, a declaration taken out or said anew. */
const WAYS = ['max-width', 'min-width', 'min-height', 'take out', 'say'] as const;
type Way = (typeof WAYS)[number];
/** A box that fills its parent's height must still do so on a page with less to show. */
const FIXED_SIZE = /^\S+ [\d.]+px$|^height 100%$/;
/** On an ancestor, these do for an element what they would do on it. */
const HANDED_DOWN = /^(color|overflow-wrap|isolation)$/;

export class Placer {
  readonly theme = memoize(() => inPage(this.frame.world).readTheme());
  readonly #tags = memoize((ref: Ref) => this.tracing.tags({ frame: this.frame, ref }));
  /** Like elements are styled alike, and each question to the browser is slow. */
  readonly #declared = new Map<string, Promise<Declared[]>>();

  /** `earlier` has the classes that elements had in an earlier look. */
  constructor(
    private readonly tracing: Tracing,
    private readonly frame: LocalFrame,
    private readonly earlier = new Map<Ref, string[]>(),
  ) {}

  async *waysToWrite(fix: Fix): AsyncGenerator<Placement[]> {
    const needed = fix.needs ? await this.#place({ ...fix, ...fix.needs }, 'say') : [];
    if (needed) for await (const placements of this.#waysOf(fix)) if (placements) yield [...placements, ...needed];
  }

  /** A rule reaches all that it matches, but an element with the classes of a line may be another line's. */
  async reaches(placements: Placement[], ref: Ref): Promise<boolean> {
    if (placements.some(({ reaches }) => reaches.some(({ selector }) => selector))) return true;
    const tags = await this.#tags(ref);
    return placements.some((placement) => isMadeBy(placement, tags));
  }

  async *#waysOf(fix: Fix): AsyncGenerator<Placement[] | undefined> {
    if (scrollsTable(fix)) yield this.#aroundTables(fix);
    if (!fix.isUndo && Object.keys(fix.colours).length) yield this.#inDarkTheme(fix);
    for (const way of WAYS) yield this.#place(fix, way);
    // A side is made logical where it is named, or not at all.
    if (!fix.isUndo && !Object.keys(fix.set).some(isLogical)) yield* this.#fromAround(fix);
  }

  async #inDarkTheme(fix: Fix): Promise<Placement[] | undefined> {
    const { tracing, frame } = this;
    const [[patient], [property = '']] = [fix.patients, Object.keys(fix.set)];
    if (!patient || !(await this.theme(undefined)).isDark) return undefined;
    const ofRoots = async () => {
      const roots = await inPage(frame.world).roots();
      return (await Promise.all(roots.map((ref) => tracing.styles.declared({ frame, ref })))).flat();
    };
    return inDarkTheme(tracing, fix, (await this.#styling(patient, fix)).winnerFor(property), ofRoots);
  }

  async #aroundTables(fix: Fix): Promise<Placement[] | undefined> {
    const placements: Placement[] = [];
    for (const patient of fix.patients) {
      const [[tag], styling, theme] = await Promise.all([
        this.#tags(patient.ref),
        this.#styling(patient, fix),
        this.theme(undefined),
      ]);
      const placement = tag && !styling.dependsOnPlace ? aroundTable(patient, tag, fix, theme) : undefined;
      if (!placement && !patient.isApart) return undefined;
      if (placement) placements.push(placement);
    }
    return placements.length ? placements : undefined;
  }

  /** The first patient of `fix`, if the same utility classes give this one all that the fix changes. */
  async #twinOf(patient: Patient, fix: Fix): Promise<Patient | undefined> {
    const [first] = fix.patients;
    if (!first || first === patient || JSON.stringify(first.values) !== JSON.stringify(patient.values))
      return undefined;
    const styling = await this.#styling(first, fix);
    const replaced = Object.keys(fix.set).filter((name) => !isLogical(name));
    const names = replaced.map((property) => styling.classOf(styling.winnerFor(property)));
    return names.every((name) => name && patient.classes.includes(name)) ? first : undefined;
  }

  async #styling(patient: Patient, { colours }: Fix, model = patient): Promise<Styling> {
    const look = JSON.stringify({ ...model, ref: 0 });
    const asked = this.#declared.get(look) ?? this.tracing.styles.declared({ frame: this.frame, ref: patient.ref });
    this.#declared.set(look, asked);
    const [declared, tags] = await Promise.all([asked, this.#tags(patient.ref)]);
    return new Styling(this.tracing, patient.classes, declared, tags, Object.keys(colours).length > 0);
  }

  async #place(fix: Fix, way: Way): Promise<Placement[] | undefined> {
    const placements: Placement[] = [];
    for (const patient of fix.patients) {
      const tags = await this.#tags(patient.ref);
      if (placements.some((placement) => isMadeBy(placement, tags, patient.classes))) continue;
      const styling = await this.#styling(patient, fix, await this.#twinOf(patient, fix));
      const own = await this.#placeFor(patient, styling, fix, way);
      if (!own && !patient.isApart) return undefined;
      placements.push(...(own ?? []));
    }
    return placements.length ? placements : undefined;
  }

  async #placeFor(patient: Patient, styling: Styling, fix: Fix, way: Way): Promise<Placement[] | undefined> {
    const placements: Placement[] = [];
    // One whose words changed too may have no record of its own.
    const alike = fix.isUndo ? fix.patients.filter(({ classes }) => classes.join() === patient.classes.join()) : [];
    const earlier = [patient, ...alike].map(({ ref }) => this.earlier.get(ref)).find(Boolean);
    for (const [property, value] of Object.entries(fix.set)) {
      if (Object.keys(fix.set).some((side) => LOGICAL[side] === property)) continue;
      const limit = way.includes('-') ? way : undefined;
      const becomes = limit ?? Object.keys(fix.set).find((name) => name === LOGICAL[property]);
      const isFixedSize =
        value === 'auto' &&
        !fix.isUndo &&
        patient.tag !== 'img' &&
        FIXED_SIZE.test(`${property} ${patient.values[property]}`);
      const without = way === 'take out' && !becomes ? styling.without(property, value) : undefined;
      if (limit ? !isFixedSize || !limit.endsWith(property) : way === 'take out' && without === undefined)
        return undefined;
      if (limit === (patient.widens ? 'max-width' : 'min-width')) return undefined;
      if (patient.values[property]?.replace(/^0px$/, '0') === value) continue;
      const change = { patient, property, value, without, becomes, fix, theme: await this.theme(undefined) };
      const placement = await styling.place(change, earlier);
      if (!placement) return undefined;
      placements.push(placement);
    }
    return placements;
  }

  /** An element with no place of its own, as one that a library or Markdown made, is styled from the nearest that has one. */
  async *#fromAround(fix: Fix): AsyncGenerator<Placement[] | undefined> {
    const [guest] = fix.patients;
    if (!guest || fix.patients.some(({ tag }) => tag !== guest.tag)) return;
    const [own, theme] = await Promise.all([this.#styling(guest, fix), this.theme(undefined)]);
    const properties = Object.keys(fix.set);
    const rivals = properties.flatMap((property) => own.winnerFor(property) ?? []);
    const isHandedDown = !rivals.length && properties.every((property) => HANDED_DOWN.test(property));
    const isBare = own.isWritten && !guest.classes.length;
    if (!isHandedDown && !innerName(guest) && !isBare) return;
    // A class of the project's own is changed where it stands, or not at all.
    if (!own.isOfLibrary && rivals.some((rival) => own.classOf(rival))) return;
    // And so is a theme's colour in a rule of its own, which serves the other theme too.
    const themed = rivals.filter(({ declaration }) => declaration.value.includes('var('));
    if (Object.keys(fix.colours).length && (await own.hasWritten(themed))) return;
    const others = fix.isUndo ? [] : fix.patients.flatMap(({ ref, isApart }) => (isApart ? [] : ref));
    for (const patient of await inPage(this.frame.world).hostsOf(guest.ref, others, fix.set)) {
      const host = await this.#styling(patient, fix);
      // A shared component that merely holds it knows nothing of it.
      if (own.file && host.file !== own.file && !patient.prose) continue;
      const inside = innerName(guest) ?? (patient.isSoleParent ? `> ${guest.tag}` : undefined);
      const around = { patient, fix, theme };
      const placements =
        (isHandedDown
          ? await this.#place({ ...fix, patients: [patient] }, 'say')
          : inside && (await placeInside(around, host, { inside, isForeign: !own.isWritten }, rivals))) ||
        (patient.prose && !rivals.length
          ? await placeInProse(around, await this.#styling(patient.prose.sample, fix), patient.prose.name, guest)
          : undefined);
      if (!placements) continue;
      yield placements;
      return;
    }
  }
}
