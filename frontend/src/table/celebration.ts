/** The win: the full runs leave their home and become the eight legs of a spider. */
import { FULL_RUN } from "../rules/position";
import { translate } from "./sprite";
import type { Table } from "./table";

const LEGS = 8;
const LAST_RUN_HOME_MS = 1050;
const FLIGHT_MS = 650;
const STAGGER_MS = 38;
const HOLD_MS = 700;

/** Resolves when the figure is complete. It then stays until the table is drawn again. */
export async function celebrate(table: Table): Promise<void> {
  if (!table.tempo) return;
  await pause(LAST_RUN_HOME_MS * table.tempo);
  const { clientWidth: width, clientHeight: height } = table.root;
  const { card } = table.geometry;
  const [reachX, reachY] = [width - card.height, height - card.height].map((room) => room * 0.48);

  const { home } = table.sprites;
  const perLeg = home.length / LEGS;

  const flights = home.map((sprite, place) => {
    const leg = Math.floor(place / perLeg);
    const out = 1 - (place % perLeg) / perLeg;
    const angle = ((leg + 0.2 + out * out * 0.8) / LEGS) * 2 * Math.PI;
    const reach = 0.2 + 0.8 * (1.08 - out);
    const to = translate({
      x: (width - card.width) / 2 + Math.sin(angle) * (reachX ?? 0) * reach,
      y: (height - card.height) / 2 - Math.cos(angle) * (reachY ?? 0) * reach,
    });
    sprite.role = "single";
    return sprite.element.animate(
      { transform: [`${translate(sprite.spot)} rotate(0)`, `${to} rotate(${angle}rad)`] },
      {
        duration: FLIGHT_MS,
        delay: (out * FULL_RUN + leg / 2) * STAGGER_MS,
        easing: "cubic-bezier(0.2, 0.8, 0.3, 1.08)",
        fill: "forwards",
      },
    );
  });
  table.onDraw.add(function end() {
    for (const flight of flights) flight.cancel();
    table.onDraw.delete(end);
  });
  await pause(FLIGHT_MS + FULL_RUN * STAGGER_MS + HOLD_MS);
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
