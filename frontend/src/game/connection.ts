/** The game's socket, and the judgement of when trying again is no use. */
import { ApiError, get } from "../net/api";
import { openSocket, type Socket } from "../net/socket";
import type { ServerMessage } from "./session";
import { text } from "./text";

export interface ConnectionEvents {
  message(message: ServerMessage): void;
  /** The socket is down, and is being opened again. */
  lost(code: number): void;
  /** The socket is closed for good. */
  refused(reason: string): void;
}

export const CONFLICT = 4409;
const FINAL: Record<number, string> = {
  4401: text.loggedOut,
  4404: text.gone,
  4429: text.tooManyTabs,
};
const FAILURES_BEFORE_ASKING = 3;

export function connect(gameId: string, events: ConnectionEvents): Socket {
  function stop(reason: string): void {
    socket.close();
    events.refused(reason);
  }

  const socket = openSocket<ServerMessage>(`/ws/games/${gameId}`, {
    heartbeat: true,
    onMessage: events.message,
    onClose(code, failures) {
      events.lost(code);
      const reason = FINAL[code];
      if (reason) stop(reason);
      // A browser reports a refused handshake just as it does a dead network; HTTP can tell.
      else if (failures % FAILURES_BEFORE_ASKING === 0) {
        get(`/api/games/${gameId}`).catch((error) => {
          if (error instanceof ApiError && [401, 403, 404].includes(error.status)) {
            stop(error.message);
          }
        });
      }
    },
  });
  return socket;
}
