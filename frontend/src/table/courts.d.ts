/** Made by scripts/courts.ts. */
declare module "virtual:courts" {
  /** By card: its figure's file, and the upper corner that the figure leaves free for a pip. */
  const courts: Record<string, { url: string; pipOnLeft: boolean }>;
  export default courts;
}
