import { settings } from "../core/settings.js";

/** Keeps `data-theme` at `light` or `dark`, so that the stylesheet needs each palette only once. */
export function followTheme() {
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const { theme } = settings.value;
    const system = systemIsDark.matches ? "dark" : "light";
    root.dataset.theme = theme === "system" ? system : theme;
    const page = getComputedStyle(root).getPropertyValue("--page");
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", page);
  };
  settings.watch(apply);
  systemIsDark.addEventListener("change", apply);
}
