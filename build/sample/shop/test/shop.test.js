import assert from "node:assert/strict";
import test from "node:test";
import { total } from "../src/basket.js";
import { discountFor } from "../src/coupon.js";
import { formatPrice } from "../src/money.js";
import { FREE_FROM, shipping } from "../src/shipping.js";

test("a price has two decimals", () => assert.equal(formatPrice(950), "$9.50"));
test("a total is whole cents", () => assert.equal(total([{ cents: 999, count: 1 }], 10), 899));
test("a coupon gives its discount", () => assert.equal(discountFor("WELCOME10"), 10));
test("shipping is free from the threshold", () => assert.deepEqual([FREE_FROM - 1, FREE_FROM].map(shipping), [495, 0]));
