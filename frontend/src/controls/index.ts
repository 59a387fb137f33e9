export { ControlButton, controlItem } from "./ControlButton";
export { LanePicker } from "./LanePicker";
export { press } from "./press";
