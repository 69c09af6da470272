import "../styles/tokens.css";
import "../styles/base.css";
import "../game/screen/game.css";
import "../ui/dialog.css";
import "../replay/replay.css";
import "../replay/graph.css";
import "../replay/review.css";
import { t } from "@lingui/core/macro";
import { render } from "preact";
import { Head } from "../game/screen/Head";
import { enableInbox } from "../inbox/start";
import { get, messageOf } from "../net/api";
import { boot } from "../net/boot";
import { resumeUnsent } from "../net/unsent";
import type { Replay } from "../net/wire";
import { Controls } from "../replay/Controls";
import { GameHead } from "../replay/GameHead";
import { Graph } from "../replay/Graph";
import { attachKeys } from "../replay/keys";
import { Playback } from "../replay/playback";
import { ReviewPanel } from "../replay/ReviewPanel";
import { Review } from "../replay/review";
import { Stage } from "../replay/Stage";

const root = document.querySelector("main") as HTMLElement;

function show(replay: Replay): void {
  const playback = new Playback(replay.frames);
  const review = new Review(replay, playback);
  attachKeys(review);
  review.begin();
  render(
    <>
      <GameHead review={review} />
      <Stage review={review} />
      <Graph review={review} />
      <Controls review={review} />
      <ReviewPanel review={review} race={root.dataset.race} />
    </>,
    root,
  );
}

function apologise(error: unknown): void {
  render(
    <>
      <Head>
        <h1>{t`Replay`}</h1>
      </Head>
      <div class="game-stage felt">
        <div class="game-curtain" role="alert">
          <p>{messageOf(error)}</p>
          <button type="button" class="button primary" onClick={() => location.reload()}>
            {t`Try again`}
          </button>
        </div>
      </div>
    </>,
    root,
  );
}

resumeUnsent();
enableInbox();
root.replaceChildren();
get<Replay>(`/api/games/${boot<{ replay: string }>().replay}/replay`).then(show, apologise);
