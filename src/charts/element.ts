import { LitElement } from "lit";
import type { ThemeName } from "./palette.js";

/** An element that renders into the page itself, so that one style sheet and the page's labels and focus order hold. */
export class PageElement extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  /** A function that sets a property, for a control to call. */
  protected setter<K extends keyof this>(key: K): (value: this[K]) => void {
    return (value) => Object.assign(this, { [key]: value });
  }

  protected emit<T>(name: string, detail: T): void {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export function currentTheme(): ThemeName {
  return (document.documentElement.dataset.theme as ThemeName | undefined) ?? (prefersDark.matches ? "dark" : "light");
}

/** Calls back whenever the theme may have changed, until the returned function is called. */
export function watchTheme(listener: () => void): () => void {
  const observer = new MutationObserver(listener);
  observer.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  prefersDark.addEventListener("change", listener);
  return () => {
    observer.disconnect();
    prefersDark.removeEventListener("change", listener);
  };
}

/** What the user typed or chose. */
export function typedIn(event: Event): string {
  return (event.target as HTMLInputElement).value;
}
