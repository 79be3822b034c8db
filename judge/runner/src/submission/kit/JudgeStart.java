/** Starts the driver, which alone writes to standard output. The student's output goes to stderr. */
class JudgeStart extends Thread {
    static final java.io.PrintStream answer = System.out;
    private static final Thread exitReporter = new JudgeStart();

    public static void main(String[] arguments) throws Throwable {
        System.setOut(System.err);
        // Closing a Scanner closes System.in, which the driver may still need.
        System.setIn(new java.io.FilterInputStream(System.in) {
            @Override public void close() {}
        });
        Runtime.getRuntime().addShutdownHook(exitReporter);
        try {
            JudgeDriver.main(arguments);
        } finally {
            finish();
        }
    }

    /** Replaces System.exit in the driver. */
    static void exit(int status) {
        finish();
        System.exit(status);
    }

    private static void finish() {
        Runtime.getRuntime().removeShutdownHook(exitReporter);
        answer.flush();
    }

    /** Runs only if the student's code exits. */
    @Override public void run() {
        answer.flush();
        System.err.println("exit() was called inside the function under test");
    }
}
