/** What one document lacks because its requests were blocked. */
export interface Missing {
  /** A stylesheet that may hold any rule. */
  styles: boolean;
  icons: boolean;
  /** A script that may be what draws the page. */
  library: boolean;
  /** The typefaces that blocked stylesheets would have declared. */
  families: string[];
  /** A font service's stylesheet that does not say which typefaces it has. */
  unnamedFonts: boolean;
  fontFiles: boolean;
  /** The classes of icon fonts that draw a word as a sign. */
  iconRules: string[];
  pictureOrigins: string[];
}
