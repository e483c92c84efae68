export interface NavigationItem {
  label: string;
  path: string;
}

/** The links in the top bar. */
export const SECTIONS: NavigationItem[] = [{ label: "Batches", path: "/" }];
