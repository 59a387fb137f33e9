import { readOpening } from "./shell/opening";
import "./styles.css";

// This script stays tiny, so that the backend answers while React and the views are still being loaded.
const opening = readOpening();
// launch shows a failure, once it is loaded.
opening.catch(() => {});
void import("./shell/launch").then(({ launch }) => launch(opening));
