export { CallError, call, faultOf, type Method, type Request, type Response } from "./call";
export { type Fault, host } from "./host";
export { queries, queryOf, useCall, useSend } from "./query";
export { recall, remember, useRemembered } from "./remembered";
