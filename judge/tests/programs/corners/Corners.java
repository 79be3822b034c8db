// Exercises uncommon features of Java's library. Prints "unsolvable" if all work, or else fails on one.
import java.io.*;
import java.lang.management.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.stream.IntStream;

public class Corners {
    static void check(boolean holds) {
        if (!holds) throw new AssertionError();
    }

    public static void main(String[] arguments) throws Exception {
        FileChannel input = new FileInputStream(FileDescriptor.in).getChannel();
        check(input.map(FileChannel.MapMode.READ_ONLY, 0, input.size()).get() == '2' && System.in.available() == 18);
        check(Runtime.getRuntime().totalMemory() > Runtime.getRuntime().freeMemory());
        check(ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getCommitted() > 0);
        check(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() > 0);
        check(ManagementFactory.getThreadMXBean().getCurrentThreadUserTime() >= 0);
        check(ManagementFactory.getRuntimeMXBean().getUptime() > 0);
        var system = (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        check(system.getProcessCpuTime() >= 0 && system.getCommittedVirtualMemorySize() > 0);
        check(ProcessHandle.current().info().totalCpuDuration().isPresent());
        Path file = Files.createTempFile(Path.of("/tmp"), "corner", "");
        Files.writeString(file, "text");
        Files.copy(file, Path.of("copy"), StandardCopyOption.COPY_ATTRIBUTES);
        check(file.toFile().length() == 4 && file.toFile().delete() && File.createTempFile("corner", "").exists());
        check(new ProcessBuilder("cat", "copy").start().getInputStream().read() == 't');
        check(IntStream.range(0, 100).parallel().sum() == 4950 && new java.security.SecureRandom().nextInt(5) < 5);
        check(java.time.LocalDate.now().getYear() > 2000);
        System.out.println("unsolvable");
    }
}
