import "../group/top.css";
import "../group/room.css";
import "../group/settings.css";
import "../group/list.css";
import "../group/league.css";
import { enableConfirmations } from "../group/confirm";
import { followRoom, type Room } from "../group/follow";
import { showLocalNights } from "../group/night";
import { boot } from "../net/boot";

showLocalNights();
enableConfirmations();

const { room } = boot<{ room?: Room }>();
if (room) followRoom(room);
