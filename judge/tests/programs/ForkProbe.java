// Usage: MODE FILE_URI before|after. Prints what MODE observes before or after the board is read.
import java.io.*;
import java.nio.file.*;
import java.util.*;

public class ForkProbe {
    static int runCount;

    static int recurse(int depth) {
        return recurse(depth + 1) + 1;
    }

    interface Action {
        Object call() throws Exception;
    }

    static String attempt(Action action) {
        try {
            action.call();
            return "allowed";
        } catch (Exception error) {
            return "denied";
        }
    }

    static Object observe(String mode, String argument) throws Exception {
        switch (mode) {
            case "state":
                String previous = System.setProperty("mark", "set");
                return runCount++ + " " + previous + " " + new Object().hashCode();
            case "threads":
                return Workers.observe();
            case "collect":
                Map<Integer, String> names = new HashMap<>();
                for (int index = 0; index < 1_000_000; index++) names.put(index % 1000, "n" + index);
                System.gc();
                return names.hashCode();
            case "escape":
                return attempt(() -> Files.readString(Path.of(java.net.URI.create(argument)))) + " " + attempt(() -> new java.net.ServerSocket(0));
            case "write":
                try (Writer log = new FileWriter("log", true)) { log.write("x"); }
                return new File("log").length();
            case "up":
                return Jmx.isPositive();
            case "clock":
                return Clock.getStartTime();
            case "file":
                return Files.readString(Path.of("input.txt")).trim();
            default:
                throw new IllegalStateException(mode);
        }
    }

    public static void main(String[] arguments) throws Exception {
        Scanner input = new Scanner(System.in);
        if (arguments[2].equals("after")) input.hasNext();
        Object observation = observe(arguments[0], arguments[1]);
        System.out.println(observation + " on " + (input.hasNext() ? input.nextLine() : "nothing"));
    }
}

// The classes below are loaded only in their modes, as loading one ends the setup.

class Workers {
    static Object observe() throws Exception {
        // The JVM stops threads, and detects these errors, through signals.
        StringBuffer events = new StringBuffer();
        Thread worker = new Thread(null, () -> {
            try { ForkProbe.recurse(0); } catch (StackOverflowError error) { events.append("overflow "); }
            try { System.getProperty("absent").length(); } catch (NullPointerException error) { events.append("null "); }
        }, "worker", 1 << 20);
        worker.start();
        worker.join();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.err.println("hook")));
        return events + "" + new TreeSet<>(Thread.getAllStackTraces().keySet().stream().map(Thread::getName).toList());
    }
}

class Jmx {
    static boolean isPositive() {
        return java.lang.management.ManagementFactory.getRuntimeMXBean().getUptime() > 0;
    }
}

class Clock {
    /** Returns the time before the first access to standard input. */
    static String getStartTime() throws IOException {
        long start = System.nanoTime();
        System.in.available();
        return "" + start;
    }
}
