"""Java solutions, which need a JDK."""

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


class Java(SolutionTest):
    forks_watchers = False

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
