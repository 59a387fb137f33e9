<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="2" failures="2" skipped="2" tests="8" time="0.117" timestamp="2027-01-04T13:15:55.680619" hostname="host"><testcase classname="" name="tests.test_load" time="0.000"><error message="collection failure">ImportError while importing test module '/home/me/shop/tests/test_load.py'.
Hint: make sure your test modules/packages have valid Python names.
Traceback:
/usr/lib/python3.11/importlib/__init__.py:126: in import_module
    return _bootstrap._gcd_import(name[level:], package, level)
tests/test_load.py:1: in &lt;module&gt;
    import absent
E   ModuleNotFoundError: No module named 'absent'</error></testcase><testcase classname="tests.test_cart" name="test_adds" time="0.000" /><testcase classname="tests.test_cart" name="test_total" time="0.000"><failure message="assert 2 == 3">&gt;   def test_total(): assert 2 == 3
E   assert 2 == 3

tests/test_cart.py:3: AssertionError</failure></testcase><testcase classname="tests.test_cart" name="test_later" time="0.000"><skipped type="pytest.skip" message="unconditional skip">/home/me/shop/tests/test_cart.py:4: unconditional skip</skipped></testcase><testcase classname="tests.test_cart" name="test_known" time="0.000"><skipped type="pytest.xfail" message="" /></testcase><testcase classname="tests.test_cart" name="test_stored" time="0.000"><error message="failed on setup with &quot;RuntimeError: no collection&quot;">@pytest.fixture
&gt;   def db(): raise RuntimeError("no collection")
E   RuntimeError: no collection

tests/test_cart.py:9: RuntimeError</error></testcase><testcase classname="tests.test_cart.TestTill" name="test_opens[a.js]" time="0.001"><failure message="AssertionError: assert 'a.js' == 'b c'&#10;  - b c&#10;  + a.js">self = &lt;test_cart.TestTill object at 0x7f4ca1fd9550&gt;, name = 'a.js'

    @pytest.mark.parametrize("name", ["a.js", "b c"])
&gt;   def test_opens(self, name): assert name == "b c"
E   AssertionError: assert 'a.js' == 'b c'
E     - b c
E     + a.js

tests/test_cart.py:13: AssertionError</failure></testcase><testcase classname="tests.test_cart.TestTill" name="test_opens[b c]" time="0.000" /></testsuite></testsuites>