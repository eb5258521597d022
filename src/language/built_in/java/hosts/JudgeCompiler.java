// Compiles again and again in one JVM. Without arguments it is `javac`. With the words by which `kotlinc` would
// have started its compiler, it is that one. Keeps to Java 8.

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import javax.tools.ToolProvider;

public final class JudgeCompiler implements Callable<Integer> {
    private static final int SOURCE_IS_WRONG = 1;
    // A quarter of the usual size. Compiled code needs less stack, and so could take a source that is too deep
    // for a new compiler.
    private static final long STACK_BYTES = 256 * 1024;

    // It is `null` for `javac`.
    private final Class<?> kotlin;
    private final String[] arguments;
    private final ByteArrayOutputStream messages = new ByteArrayOutputStream();

    private JudgeCompiler(Class<?> kotlin, String[] arguments) {
        this.kotlin = kotlin;
        this.arguments = arguments;
    }

    public static void main(String[] words) {
        try (FileInputStream requests = new FileInputStream("/proc/self/fd/3");
                FileOutputStream replies = new FileOutputStream("/proc/self/fd/4")) {
            Class<?> kotlin = words.length == 0 ? null : loadKotlin(words);
            replies.write((new File("/proc/self").getCanonicalFile().getName() + "\n").getBytes());
            while (requests.read() >= 0) {
                String input = new String(Files.readAllBytes(Paths.get("/proc/self/fd/0")), "UTF-8");
                int code = new JudgeCompiler(kotlin, input.split("\0")).compile();
                replies.write((code + " 0 0 0\n").getBytes());
            }
        } catch (Throwable thrown) {
            thrown.printStackTrace();
        }
        // A compiler's own threads must not keep the JVM alive.
        Runtime.getRuntime().halt(1);
    }

    /** The words end with the compiler's jar and its class. */
    private static Class<?> loadKotlin(String[] words) throws IOException, ClassNotFoundException {
        // The test for a terminal would leave a native library in the folder for temporary files.
        System.setProperty("kotlin.colors.enabled", "false");
        System.setProperty("java.awt.headless", "true");
        URL jar = new File(words[words.length - 2]).toURI().toURL();
        ClassLoader loader = new URLClassLoader(new URL[] {jar});
        Thread.currentThread().setContextClassLoader(loader);
        return loader.loadClass(words[words.length - 1]);
    }

    /** Throws if a new compiler might end in another way. */
    private int compile() throws Exception {
        if (!Files.isSameFile(Paths.get("/proc/self/cwd"), Paths.get(System.getProperty("user.dir")))) {
            throw new IllegalStateException("the working folder was replaced");
        }
        FutureTask<Integer> task = new FutureTask<>(this);
        new Thread(null, task, "main", STACK_BYTES).start();
        int code = task.get();
        String text = messages.toString("UTF-8");
        if (code > SOURCE_IS_WRONG || text.contains("StackOverflowError") || text.contains("OutOfMemoryError")) {
            throw new IllegalStateException(text);
        }
        messages.writeTo(System.out);
        System.out.flush();
        return code;
    }

    @Override
    public Integer call() throws Exception {
        try (PrintStream stream = new PrintStream(messages, true, "UTF-8")) {
            if (kotlin == null) return ToolProvider.getSystemJavaCompiler().run(null, stream, stream, arguments);
            Object compiler = kotlin.getConstructor().newInstance();
            Object end = kotlin.getMethod("exec", PrintStream.class, String[].class).invoke(compiler, stream, arguments);
            return (Integer) end.getClass().getMethod("getCode").invoke(end);
        }
    }
}
