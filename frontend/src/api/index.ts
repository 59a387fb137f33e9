export { CallError, call, faultOf } from "./call";
export { host } from "./host";
export { queries, queryOf, useCall, useSend } from "./query";
export { recall, remember, useRemembered } from "./remembered";
