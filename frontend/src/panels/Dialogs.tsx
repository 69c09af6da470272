/** Shows whichever dialog the game has open. */
import type { Adviser, Question } from "../game/adviser";
import type { Game } from "../game/game";
import { text as gameText } from "../game/text";
import { Dialog } from "./Dialog";
import { End } from "./End";
import { Keys } from "./Keys";
import { Menu } from "./Menu";
import { Options } from "./Options";
import { text } from "./text";

export function Dialogs({ game, adviser }: { game: Game; adviser: Adviser }) {
  const close = () => {
    game.dialog.value = null;
  };
  const name = game.dialog.value;
  switch (name) {
    case "menu":
      return <Menu game={game} onClose={close} />;
    case "options":
      return <Options onClose={close} />;
    case "keys":
      return <Keys onClose={close} />;
    case "end":
      return <End game={game} onClose={close} />;
    case "coach":
      return <Coach game={game} adviser={adviser} onClose={close} />;
    case "assist":
      return <Confirm key={name} ask={name} onClose={close} run={() => adviser.hint(true)} />;
    case "restart":
    case "resign":
      return <Confirm key={name} ask={name} onClose={close} run={() => game.act({ type: name })} />;
    default:
      return null;
  }
}

interface ConfirmProps {
  ask: keyof typeof text.confirm;
  run(): void;
  onClose(): void;
}

function Confirm({ ask, run, onClose }: ConfirmProps) {
  const { title, why, yes } = text.confirm[ask];
  const agree = () => {
    onClose();
    run();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{why}</p>
      <div class="sheet-buttons">
        <button type="button" class="button" onClick={onClose} autofocus>
          {text.keepPlaying}
        </button>
        <button type="button" class="button primary" onClick={agree}>
          {yes}
        </button>
      </div>
    </Dialog>
  );
}

function Coach({ game, adviser, onClose }: { game: Game; adviser: Adviser; onClose(): void }) {
  const questions: Question[] = ["winnable", "next", "rewind"];
  const ask = (question: Question) => {
    onClose();
    adviser.coach(question);
  };
  return (
    <Dialog title={text.tools.coach} onClose={onClose}>
      <p class="sheet-note">{text.coachSees}</p>
      <div class="sheet-list">
        {questions.map((question) => (
          <button
            key={question}
            type="button"
            class="button question"
            autofocus={question === "winnable"}
            disabled={question === "rewind" && !game.canUndo.value}
            onClick={() => ask(question)}
          >
            {gameText.questions[question]} <small>{text.coachExplains[question]}</small>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
