/** Every cap on what a reply holds. Lengths are in characters. */
export const BUDGET = {
  dom: 20_000,
  /** What a DOM over `dom` is abridged to, when no budget is given. */
  abridgedDom: 10_000,
  componentMarks: 60,
  maxDom: 100_000,
  textNode: 160,
  attribute: 300,
  style: 120,
  consoleEntries: 40,
  consoleText: 600,
  pageErrors: 20,
  pageErrorText: 1000,
  stackFrames: 5,
  failedRequests: 20,
  responseBody: 300,
  url: 300,
  title: 200,
  notices: 20,
  overlayText: 1500,
  findings: 15,
  /** Findings of one kind on like elements. */
  alike: 3,
  selector: 300,
  rule: 300,
  /** A longer fix is left out, since a cut one would not work. */
  fix: 600,
  /** The text that an edit replaces. */
  editOld: 240,
  nearTargets: 5,
  nearText: 60,
  stepResult: 2000,
  announcements: 15,
  announcementText: 300,
  downloads: 3,
  socketFrames: 5,
  focusRules: 12,
  focusAncestors: 6,
  focusOverridden: 12,
  focusInactive: 10,
  focusClasses: 15,
  /** Of a component's props, and of its state. */
  componentValues: 20,
  componentValue: 160,
  componentKey: 60,
  /** Of each of `views`, and the pictures of them all. */
  viewFindings: 4,
  viewPictures: 6,
  responsiveFaults: 20,
  responsiveHidden: 15,
  changedElements: 20,
  changedProblems: 20,
  /** Of each list of `changes`, when it comes unasked. */
  briefChanges: 4,
  briefText: 160,
  findingText: 60,
  accessibilityTree: 8000,
  violations: 20,
  violationSelectors: 5,
  networkRows: 50,
  tabStops: 60,
  /** Of each list of `performance`. */
  performanceRows: 4,
  /** Any string with no cap of its own. */
  text: 600,
  imageSide: 2000,
  imageQuality: 75,
  tiles: 6,
  /** Leaves room for the protocol's envelope under 900 KB. */
  replyBytes: 890_000,
  textBytes: 500_000,
  domBytes: 340_000,
  /** Codex keeps about 10,000 tokens of a text, and VS Code moves one over 8 KB to a file. */
  wholeText: 39_999,
  textStart: 8000,
  /** What a DOM of the default budget may take of the text, once it is escaped. */
  domInText: 26_000,
} as const;

/** Every bound on waiting, in milliseconds. */
export const TIME = {
  call: 48_000,
  launch: 45_000,
  navigation: 30_000,
  idle: 120_000,
  /** What an omitted `delay` stands for. */
  horizon: 1000,
  stalledRequest: 5000,
  /** Longer, because a cold dev server compiles scripts and styles on demand. */
  stalledCode: 10_000,
  settle: 10_000,
  socketGrace: 150,
  popup: 1000,
  /** Shorter than `frozenScript`, so that an endless expression fails its step and leaves the page alive. */
  evaluate: 3000,
  mockDelay: 600_000,
  frozenScript: 3500,
  frozenRenderer: 20_000,
  walk: 2500,
  screenshot: 10_000,
  scrollShots: 15_000,
  target: 5000,
  waitFor: 10_000,
  maxWait: 15_000,
  sources: 3000,
  /** For the trials of one look's findings, and for those of its sweep. A count of trials ends them long before. */
  trials: 8000,
  sweepTrials: 12_000,
  libraries: 750,
  warmUp: 4000,
  section: 15_000,
  /** The look at the page that `compareWith` names. */
  otherPage: 22_000,
  /** All the pages of `also`. */
  otherPages: 28_000,
  /** A section with all that it does around its main work. */
  optional: 30_000,
  close: 2000,

  session: 30 * 60_000,
  /** How often a live page is checked between calls. */
  liveCheck: 2000,
} as const;

/** The milliseconds at the end of a call that earlier work must leave, so that what follows still fits. */
export const RESERVE = {
  /** Waiting and steps leave this for the picture, the DOM and the findings. */
  reading: 12_000,
  /** Scrolling and resizing leave this for the last pictures. */
  pictures: 6000,
  audit: 4000,
  navigation: 3000,
  tracing: 2000,
  report: 1500,
  screenshot: 1000,
} as const;

/** Every bound on work and memory. */
export const LOAD = {
  parallelCalls: 3,
  parallelLookups: 8,
  queuedCalls: 32,
  steps: 30,
  typedChars: 20_000,
  cssChars: 20_000,
  designBytes: 20_000_000,
  designPixels: 60_000_000,
  mocks: 20,
  mockChars: 2_000_000,
  domNodes: 300_000,
  domDepth: 200,
  measuredElements: 30_000,
  /** A short selector costs a search of the page. Further findings are named by their place in the tree. */
  shortSelectors: 100,
  weakFaults: 1500,
  /** The changes that are looked through for what moved the page. */
  shiftCauses: 200,
  frames: 10,
  targetMatches: 50,
  /** Those that one call opens, and those still open from earlier calls. */
  windows: 5,
  announcements: 100,
  keptBodies: 200,
  sockets: 200,
  dialogs: 20,
  navigations: 8,
  requests: 5000,
  consoleGroups: 200,
  /** Console calls of one level that reach the protocol before the page starts counting repeats instead. */
  consoleFlood: 500,
  rawText: 8000,
  /** Of those that pages held in earlier looks. */
  keptSecrets: 5000,
  snapshotElements: 4000,
  auditedElements: 15_000,
  sweepSamples: 400,
  tabPresses: 120,
  clickListeners: 400,
  sessions: 8,
  livePages: 4,
  /** What a live page's scripts may hold between calls. */
  liveHeapBytes: 1_000_000_000,
  liveResources: 3000,

  /** Files and folders that are compared at each live look. */
  projectEntries: 30_000,
  storedOrigins: 10,
  sessionStorageChars: 10_000_000,
  /** Of `also`, and how many are open at once. */
  otherPages: 12,
  parallelPages: 2,
  historyLooks: 40,
  historyBytes: 24_000_000,
  libraries: 200,
  libraryBytes: 24_000_000,
  sourceFiles: 60,
  searchedFiles: 1000,
  /** Of the files that were saved last, so many are remembered from look to look, up to these sizes of one and of all. */
  revisionFiles: 1000,
  revisionFileBytes: 500_000,
  revisionBytes: 20_000_000,
  sourceBytes: 10_000_000,
  packageFileBytes: 20_000_000,
  storageStateBytes: 10_000_000,
  harBytes: 100_000_000,
  urlListBytes: 1_000_000,
} as const;
