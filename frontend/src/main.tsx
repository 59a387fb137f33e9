import { readOpening } from "./shell/opening";
import "./styles.css";

// This script stays tiny, so that the backend answers while React and the views are still being loaded.
const opening = readOpening();
void import("./shell/launch").then(({ launch }) => launch(opening));
