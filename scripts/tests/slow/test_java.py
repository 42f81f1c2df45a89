"""Java solutions, on the first JDK in PATH. CI runs these on the system's JDK and on 25."""

import shutil
import subprocess
import unittest

from localjudge.running.limits import HALF_THE_MEMORY, MB

from ..test_solutions import SolutionTest

JAVA = "class %s { public static void main(String[] a) { System.out.println(%s); } }"
THREADED = """class Main {
    static int answer() { new Thread(null, () -> main(0), "main", 1 << 26).start(); return 42; }
    public static void main(int unused) {}
    public void main(String[] unused) {}
}"""
ROWS = """class Rows { public static void main(String... a) {
    java.util.Scanner input = new java.util.Scanner(System.in);
    int held = input.nextInt(), megabytes = input.nextInt();
    byte[][] rows = new byte[held][];
    for (int i = 0; i < 400 / megabytes + 1; i++) rows[i % held] = new byte[megabytes << 20];
} }"""

MAPS = """class Maps { public static void main(String[] a) {
    for (int round = 0; round < 30; round++) {
        java.util.Map<Integer, Integer> map = new java.util.HashMap<>();
        for (int i = 0; i < 200000; i++) map.put(i, i);
    }
    System.out.println(42);
} }"""
QUEUE = """import java.util.*;
class Queue { public static void main(String[] a) {
    ArrayDeque<int[]> queue = new ArrayDeque<>();
    TreeMap<String, Long> counts = new TreeMap<>();
    for (int i = 0; i < 600000; i++) {
        queue.add(new int[1000]);
        if (queue.size() > 3000) queue.poll();
        counts.merge(String.format("%d", i % 5000), 1L, Long::sum);
    }
    System.out.println(42);
} }"""
IN_A_THREAD = """class A {
    static int deep() { return deep() + 1; }
    public static void main(String[] a) {
        new Thread(null, () -> System.out.println(%s), "deep", 1 << 20).start();
} }"""


class Java(SolutionTest):
    forks_watchers = False

    def jdk_with(self, options, variable="JAVA_TOOL_OPTIONS"):
        """The settings for a JDK that has these options, where the judge cannot take them away."""
        wrapper = '#!/bin/sh\n{}="{}" exec "{}" "$@"'
        tools = {name: shutil.which(name) for name in ("java", "javac", "javap")}
        return self.on_the_path({n: wrapper.format(variable, options, tools[n]) for n in tools})

    def test_whatever_its_names_and_with_a_larger_heap_as_the_reference(self):
        deep = "class D { static int f(int n) { return n == 0 ? 42 : f(n - 1); } }"
        sources = {
            "11085 - queens.java": ("AC", "\ufeffpublic " + JAVA % ("Main", 42)),
            "uva.java": (
                "AC",
                b"// Jos\xe9\n" + (JAVA % ("Aid", 0) + JAVA % ("Main", 42)).encode(),
            ),
            "a.java": ("AC", "package a.b; public " + JAVA % ("Sum", "D.f(500000)") + deep),
            "Sum.java": ("AC", THREADED + "public " + JAVA % ("Sum", "Main.answer()")),
            "Bad.java": ("CE", JAVA % ("Bad", "oops")),
            "None.java": ("CE", deep),
        }
        if_roomy = "Runtime.getRuntime().totalMemory() >> 29 > 0 ? 42 : 0"
        self.write({"Roomy.java": JAVA % ("Roomy", if_roomy)})
        details = self.assert_verdicts(sources, "--memory-limit=256", "--reference=Roomy.java")
        self.assertIn("no class has a main method", details["None.java"])
        self.assertEqual(list(self.folder.rglob("*.class")), [])

    def test_it_is_limited_by_its_live_data(self):
        self.write({"Rows.java": ROWS, "c/1.in": "140 1", "c/2.in": "300 1", "c/3.in": "1 600"})
        self.write({f"c/{number}.ans": "" for number in (1, 2, 3)})
        rules = "--memory-limit=256", "--time-limit=60"
        verdicts = self.verdicts("--cases=c", "--source=Rows.java", *rules, status=1)
        self.assertEqual(verdicts, [("1", "AC"), ("2", "MLE"), ("3", "MLE")])

    def test_running_out_of_heap_is_mle_in_any_thread_and_nothing_else_is(self):
        sources = {
            "Maps.java": ("AC", MAPS),
            "array.java": ("AC", JAVA % ("A", "(new byte[150 << 20])[0] + 42")),
            "thread.java": ("MLE", IN_A_THREAD % "new byte[300 << 20].length"),
            "three.java": (
                "RE",
                "class A { public static void main(String[] a) { System.exit(3); } }",
            ),
        }
        self.assert_verdicts(sources, "--memory-limit=256")

    def test_its_stack_is_a_judges_whatever_the_memory_limit(self):
        deep = "class D { static int f(int n) { return n == 0 ? 42 : Math.abs(f(n - 1)); } }"
        sources = {
            "million.java": ("AC", JAVA % ("A", "D.f(1_000_000)") + deep),
            "deeper.java": ("RE", JAVA % ("A", "D.f(10_000_000)") + deep),
            "endless.java": ("RE", JAVA % ("A", "D.f(-1)") + deep),
        }
        for limit in (32, 1024):
            details = self.assert_verdicts(sources, f"--memory-limit={limit}")
            self.assertIn("at D.f", details["endless.java"])

    def test_a_heap_full_of_garbage_fits_beside_a_busy_jvm_in_a_small_limit(self):
        self.assert_verdicts({"Queue.java": ("AC", QUEUE)}, "--memory-limit=64")

    def test_the_heap_is_the_limit(self):
        for limit, fits in ((8, 4), (64, 55), (256, 240)):
            holds = JAVA % ("A", "(new byte[%d << 20])[0] + 42")
            sources = {"fits.java": ("AC", holds % fits), "over.java": ("MLE", holds % limit)}
            self.assert_verdicts(sources, f"--memory-limit={limit}")

    def test_and_so_is_a_packages(self):
        self.write({"problem.yaml": "limits:\n  memory: 64"})
        holds = JAVA % ("A", "(new byte[%d << 20])[0] + 42")
        self.assert_verdicts({"fits.java": ("AC", holds % 55), "over.java": ("MLE", holds % 64)})

    @unittest.skipUnless(HALF_THE_MEMORY > 5000 * MB, "needs 10 GB of memory")
    def test_a_reference_may_fill_its_heap_too(self):
        self.write({"Rows.java": ROWS.replace("400", "5000"), "c/1.in": "500 1"})
        self.diff("--cases=c", "--cmd=true", "--reference=Rows.java", "--time-limit=9", status=0)

    @unittest.skipUnless(HALF_THE_MEMORY > 5000 * MB, "needs 10 GB of memory")
    def test_and_so_may_a_checker(self):
        rows = ROWS.replace("400", "5000").replace("System.in", '"500 1"')
        self.write({"Rows.java": rows})
        self.diff("--cases=c", "--cmd=true", "--checker=Rows.java", "--time-limit=9", status=0)

    def test_neither_the_desktops_language_nor_the_jvms_log_is_in_the_output(self):
        self.write({"c/1.ans": "2.50\n", "A.java": JAVA % ("A", 'String.format("%.2f", 2.5)')})
        # Without large pages set up, which is usual, asking for them logs a warning.
        env = self.jdk_with("-Duser.language=de -Duser.country=DE -XX:+UseLargePages")
        self.diff("--cases=c", "--source=A.java", "--time-limit=60", status=0, env=env)

    def test_it_too_is_told_to_use_one_thread(self):
        self.write({"c/1.ans": "1\n", "A.java": JAVA % ("A", 'System.getenv("OMP_NUM_THREADS")')})
        env = {"OMP_NUM_THREADS": "16"}
        self.diff("--cases=c", "--source=A.java", "--time-limit=60", status=0, env=env)

    def test_options_in_the_environment_reach_only_a_command(self):
        holds = JAVA % ("A", "(new byte[%d << 20])[0] + 42")
        self.write({"fits.java": holds % 1, "over.java": holds % 400})
        env = {
            "_JAVA_OPTIONS": "-Xmx2g",
            "JAVA_TOOL_OPTIONS": "-XX:+UseG1GC",
            "JDK_JAVA_OPTIONS": "-XX:+UseParallelGC",
            "JDK_JAVAC_OPTIONS": "--no-such-flag",
        }
        programs = "--source=fits.java", "--source=over.java", "--cmd=printenv _JAVA_OPTIONS"
        rules = "--memory-limit=256", "--time-limit=60", "--reference=fits.java"
        verdicts = self.verdicts("--cases=c", *programs, *rules, status=1, env=env)
        self.assertEqual([verdict for _, verdict in verdicts], ["WA", "AC", "MLE"])
        self.assertIn("-Xmx2g", self.results()[0]["detail"])

    def test_no_report_goes_over_the_jvm(self):
        self.write({"A.java": JAVA % ("A", 42)})
        env = self.on_the_path({"java": "#!/bin/sh\n"})
        output = self.diff("--cases=c", "--source=A.java", "--json=bin/java", status=2, env=env)
        self.assertIn("which the run reads", output)
        self.assertEqual(self.read("bin/java"), "#!/bin/sh\n")

    def test_which_of_several_mains_runs(self):
        right, gen = JAVA % ("Solution", 42), JAVA % ("Gen", 0)
        sources = {
            "first.java": ("AC", "/* class Gen makes tests. */" + right + gen),
            "named.java": ("AC", gen + JAVA % ("named", 42)),
            "Gen.java": ("AC", gen + "public " + right),
            "outer.java": ("AC", f"class Aid {{ static {gen} }}" + right),
            "heir.java": ("AC", gen + right + "public class Sum extends Solution {}"),
            "last.java": ("WA", gen + right),
            "only.java": ("WA", gen),
        }
        details = self.assert_verdicts(sources)
        self.assertIn("the class Gen ran, of 2 with a main", details["last.java"])
        self.assertNotIn("class", details["only.java"])

    def test_a_short_main_is_accepted_if_this_jdk_accepts_it(self):
        says = "{ System.out.println(42); }"
        sources = {
            "bare.java": f"void main() {says}",
            "hidden.java": f"class A {{ static void main(String[] a) {says} }}",
            "instance.java": f"public class B {{ public void main(String[] a) {says} }}",
            "private.java": f"class C {{ private void main() {says} }}",
            "unmade.java": f"class D {{ D(int n) {{}} void main() {says} }}",
        }
        self.write(sources)

        def verdict(name):
            ran = subprocess.run(["java", name], cwd=self.folder, capture_output=True)
            return "AC" if ran.stdout == b"42\n" else "CE"

        self.assert_verdicts({name: (verdict(name), text) for name, text in sources.items()})

    def test_text_in_a_bare_locale_and_a_jvm_that_cannot_start(self):
        self.write({"c/1.ans": "caf\u00e9\n", "A.java": JAVA % ("A", '"caf\u00e9"')})
        arguments = "--cases=c", "--source=A.java", "--time-limit=60"
        self.diff(*arguments, status=0, env={"LC_ALL": "C"})
        output = self.diff(*arguments, status=1, env=self.jdk_with("-Xmx64m", "_JAVA_OPTIONS"))
        self.assertIn("larger value than the maximum heap size", output)

    def test_a_helper_that_crashes_in_a_thread_is_a_fault(self):
        self.write({"A.java": IN_A_THREAD % "deep()"})
        for role in ("--checker", "--reference"):
            self.assertIn(
                "it crashed", self.diff("--cases=c", "--cmd=true", role, "A.java", status=2)
            )

    def test_no_tool_keeps_counters_that_ctrl_c_would_leave_behind(self):
        self.write({"A.java": JAVA % ("A", 42)})
        env = self.jdk_with("-XX:+PerfDataSaveToFile")  # Each that keeps any saves them.
        self.diff("--cases=c", "--source=A.java", "--time-limit=60", status=0, env=env)
        self.assertEqual(list(self.folder.glob("hsperfdata*")), [])
        subprocess.run(
            ["javac", "A.java"], cwd=self.folder, env=self.environment(env), capture_output=True
        )
        self.assertEqual(len(list(self.folder.glob("hsperfdata*"))), 1)
