/** Whether an element takes this property from its parent, unless it has its own. */
export const isInherited = (property: string): boolean =>
  /^(color|font.*|line-height|letter-spacing|text-(align|transform|shadow)|white-space|overflow-wrap|word-break|visibility)$/.test(
    property,
  );
