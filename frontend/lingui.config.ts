import { defineConfig } from "@lingui/conf";
import { formatter } from "@lingui/format-po";
import languages from "../spider_site/locale/languages.json" with { type: "json" };

export default defineConfig({
  sourceLocale: "en",
  // English stands in the source, so it has no catalogue to keep in step.
  locales: Object.keys(languages).filter((code) => code !== "en"),
  catalogs: [
    {
      path: "<rootDir>/src/locales/{locale}",
      include: ["<rootDir>/src"],
      exclude: ["**/*.test.ts"],
    },
  ],
  format: formatter({ origins: false }),
  runtimeConfigModule: { i18n: ["#i18n", "i18n"] },
});
