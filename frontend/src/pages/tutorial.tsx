import "../styles/tokens.css";
import "../styles/base.css";
import "../game/game.css";
import "../panels/dialog.css";
import "../learn/tutorial.css";
import { render } from "preact";
import { STEPS } from "../learn/lesson";
import { text } from "../learn/text";
import { Tutorial } from "../learn/tutorial";
import { Icon } from "../panels/Icon";
import { NewGame } from "../panels/NewGame";
import { NoticeBoard } from "../panels/NoticeBoard";
import { text as panelText } from "../panels/text";
import { finishingLine } from "../rules/finish";
import { isWon } from "../rules/position";
import { Table } from "../table/table";

const part = (name: string) => document.querySelector(name) as HTMLElement;
const tutorial = new Tutorial(new Table(part(".game-table")));

function Lesson() {
  const step = STEPS[tutorial.step.value];
  const won = isWon(tutorial.position.value);
  const play = step?.play;
  const keys = play?.type === "move" ? text.byKeys(play.from + 1, play.to + 1) : text.dealByKey;
  return (
    <>
      <h2>{won ? text.done : text.step(tutorial.step.value + 1, STEPS.length + 1)}</h2>
      <p>
        {text.lessons[step?.teaches ?? (won ? "won" : "alone")]} {play && <small>{keys}</small>}
      </p>
    </>
  );
}

function Foot() {
  const position = tutorial.position.value;
  const alone = tutorial.step.value === STEPS.length;
  return (
    <div class="game-foot">
      <NoticeBoard notices={tutorial.notices} />
      {alone && finishingLine(position) && (
        <button type="button" class="button primary" onClick={() => tutorial.finish()}>
          <Icon name="finish" /> {panelText.finish}
        </button>
      )}
      {isWon(position) && <NewGame like={{ suits: 1, layout: "bicycle" }} class="button primary" />}
    </div>
  );
}

render(<Lesson />, part(".lesson-words"));
render(<Foot />, part(".game-overlay"));
