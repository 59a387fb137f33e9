export { CallError, call, faultOf } from "./call";
export { host } from "./host";
export { queries, queryOf, useCall } from "./query";
export { recall, remember, useRemembered } from "./remembered";
export { useSend } from "./send";
