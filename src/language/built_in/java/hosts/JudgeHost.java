// Runs a program again and again in one JVM, each time with classes that are loaded anew.
// The arguments are the folder or jar of its classes, and the class to start unless the jar names it.
// Keeps to Java 8. No lambdas or `+` on strings: they slow the JVM's start.

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;

public final class JudgeHost implements Runnable {
    // A program's uses of `FileDescriptor.in`, `out` and `err`, and of `System.exit`, lead here.
    public static FileDescriptor in;
    public static FileDescriptor out;
    public static FileDescriptor err;

    private static final int THREAD_DIED = 1;
    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
            end(THREAD_DIED);
        }
    };
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    // The source files of the program's classes.
    private static final Set<String> SOURCES = new HashSet<>();

    private static URLClassLoader classPath;
    private static FileOutputStream stdout;
    private static FileOutputStream stderr;
    private static boolean hasEnded;
    private static int exitCode;
    private static volatile boolean varies;
    private static boolean usesHashes;

    private final String mainClass;
    private final String[] arguments;

    private JudgeHost(String mainClass, String[] arguments) {
        this.mainClass = mainClass;
        this.arguments = arguments;
    }

    public static void main(String[] words) throws Exception {
        classPath = new URLClassLoader(new URL[] {new File(words[0]).toURI().toURL()});
        String mainClass = words.length > 1 ? words[1] : mainClassOf(words[0]);
        FileInputStream requests = new FileInputStream("/proc/self/fd/3");
        FileOutputStream replies = new FileOutputStream("/proc/self/fd/4");
        replies.write(new File("/proc/self").getCanonicalFile().getName().concat("\n").getBytes());
        byte[] request = new byte[4096];
        for (int length; (length = requests.read(request)) > 0; ) {
            String[] parts = new String(request, 1, length - 1, "UTF-8").split("\0", -1);
            new JudgeHost(mainClass, Arrays.copyOf(parts, parts.length - 1)).runToTheEnd();
            replies.write(String.valueOf(exitCode & 255).concat(varies ? " 0 0 1\n" : " 0 0 0\n").getBytes());
        }
    }

    private static String mainClassOf(String path) throws IOException {
        try (JarFile jar = new JarFile(path)) {
            return jar.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }

    /** The run gets streams of its own, since programs close them. */
    private void runToTheEnd() throws Exception {
        try (FileInputStream stdin = new FileInputStream("/proc/self/fd/0")) {
            stdout = new FileOutputStream("/proc/self/fd/1");
            stderr = new FileOutputStream("/proc/self/fd/2");
            in = stdin.getFD();
            out = stdout.getFD();
            err = stderr.getFD();
            Buffer buffer = new Buffer(stdout);
            System.setIn(new BufferedInputStream(stdin));
            System.setOut(new PrintStream(buffer, true, "UTF-8"));
            System.setErr(new PrintStream(stderr, true, "UTF-8"));
            hasEnded = false;
            Thread main = new Thread(THREADS, this, "main");
            main.start();
            main.join();
            joinOtherThreads();
            end(0);
            // How much of that a new process loses depends on the JDK.
            if (buffer.holdsBytes()) giveUp();
        }
    }

    @Override
    public void run() {
        try {
            ClassLoader loader = new FreshLoader();
            Thread.currentThread().setContextClassLoader(loader);
            Method main = Class.forName(mainClass, true, loader).getDeclaredMethod("main", String[].class);
            if (!Modifier.isStatic(main.getModifiers())) giveUp();
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (NoSuchMethodException missing) {
            giveUp();
        } catch (Throwable thrown) {
            end(THREAD_DIED);
        }
    }

    private static void joinOtherThreads() throws InterruptedException {
        Thread[] next = new Thread[1];
        while (THREADS.enumerate(next) > 0) {
            // A new process would not wait for it.
            if (next[0].isDaemon()) giveUp();
            next[0].join();
        }
    }

    public static void exit(int code) {
        end(code);
        throw new Error("the program has exited");
    }

    /** Only the first end counts. Nothing that the program prints afterwards, as in a `finally`, gets out. */
    private static synchronized void end(int code) {
        if (hasEnded) return;
        hasEnded = true;
        exitCode = code;
        try {
            stdout.close();
            stderr.close();
        } catch (IOException error) {
            giveUp();
        }
    }

    private static void giveUp() {
        Runtime.getRuntime().halt(1);
    }

    private static final class Buffer extends BufferedOutputStream {
        private boolean isFlushed = true;

        Buffer(FileOutputStream stream) {
            super(stream, 128);
        }

        @Override
        public synchronized void write(int value) throws IOException {
            if (!hasEnded) isFlushed = false;
            super.write(value);
        }

        @Override
        public synchronized void flush() throws IOException {
            super.flush();
            isFlushed = true;
        }

        synchronized boolean holdsBytes() {
            return !isFlushed;
        }
    }

    /** Loads the program's own classes, so that their static fields start anew. */
    private static final class FreshLoader extends ClassLoader {
        FreshLoader() {
            super(classPath);
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> known = findLoadedClass(name);
            if (known != null) return known;
            byte[] bytes = ownClass(name.replace('.', '/'));
            return bytes == null ? super.loadClass(name, resolve) : defineClass(name, bytes, 0, bytes.length);
        }
    }

    /** Returns `null` for a class that all runs share. */
    private static synchronized byte[] ownClass(String name) {
        if (!CLASSES.containsKey(name)) {
            try {
                CLASSES.put(name, isOwn(name) ? new ClassFile(name).adapted() : null);
            } catch (IOException | RuntimeException unreadable) {
                giveUp();
            }
        }
        return CLASSES.get(name);
    }

    private static boolean isOwn(String name) {
        if (name.startsWith("java/")) return false;
        if (name.startsWith("kotlin/")) return isListed(name, Rules.KOTLIN_READERS);
        return classPath.findResource(name.concat(".class")) != null;
    }

    private static boolean isListed(String word, String list) {
        return Arrays.asList(list.split(" ")).contains(word);
    }

    /** What a program may use of the libraries. Anything else might leave something for the next run. */
    private static final class Rules {
        // These keep input that they have read ahead.
        static final String KOTLIN_READERS = "kotlin/io/ConsoleKt kotlin/io/LineReader";
        static final String DRIVER = "JudgeDriver JudgeJson JudgeNodes";
        static final String PACKAGES = "java/lang java/lang/runtime java/io java/math java/text java/time "
                + "java/nio java/nio/charset java/nio/file java/util java/util/function java/util/regex "
                + "java/util/stream java/util/concurrent/atomic";
        static final String MORE_CLASSES = "java/lang/reflect/Array java/lang/invoke/LambdaMetafactory "
                + "java/lang/invoke/StringConcatFactory java/util/concurrent/ThreadLocalRandom "
                + "java/util/concurrent/ConcurrentHashMap java/util/concurrent/TimeUnit";
        static final String REFUSED_CLASSES = "java/lang/ClassLoader java/lang/IO java/lang/Module "
                + "java/lang/ProcessBuilder java/lang/ProcessHandle java/lang/SecurityManager "
                + "java/lang/StackWalker java/lang/ThreadGroup java/util/ServiceLoader java/util/Timer "
                + "java/io/ObjectInputStream java/io/ObjectOutputStream";
        static final String REFUSED_MEMBERS = "setDefault setDefaultUncaughtExceptionHandler setDaemon "
                + "setUncaughtExceptionHandler startVirtualThread ofVirtual ofPlatform deleteOnExit parallel "
                + "parallelStream parallelSort";
        static final String OF_SYSTEM = "in out err setIn setOut setErr exit arraycopy getProperty getenv gc "
                + "lineSeparator nanoTime currentTimeMillis identityHashCode getSecurityManager";
        static final String OF_RUNTIME = "getRuntime totalMemory freeMemory maxMemory availableProcessors";
        static final String OF_CLASS = "desiredAssertionStatus getName getSimpleName getComponentType isArray";
        static final String VARYING = "random shuffle shuffled randomUUID nanoTime currentTimeMillis now "
                + "identityHashCode totalMemory freeMemory maxMemory toUnmodifiableSet toUnmodifiableMap";

        static boolean allows(String owner, String member) {
            if (isListed(member, REFUSED_MEMBERS) || isListed(owner, REFUSED_CLASSES)) return false;
            if (owner.equals("java/lang/System")) return isListed(member, OF_SYSTEM);
            if (owner.equals("java/lang/Runtime")) return isListed(member, OF_RUNTIME);
            if (owner.equals("java/lang/Class")) return isListed(member, OF_CLASS);
            if (owner.startsWith("[") || owner.startsWith("kotlin/") || isOwn(owner)) return true;
            String folder = owner.substring(0, Math.max(owner.lastIndexOf('/'), 0));
            return isListed(folder, PACKAGES) || isListed(owner, MORE_CLASSES);
        }

        static boolean varies(String owner, String member) {
            // The order of these is drawn once for each JVM.
            boolean isSalted = isListed(owner, "java/util/Set java/util/Map") && isListed(member, "of ofEntries copyOf");
            return isSalted || owner.contains("Random") || owner.endsWith("/IdentityHashMap") || isListed(member, VARYING);
        }

        static boolean usesHashes(String owner, String member) {
            return owner.contains("Hash") || member.contains("Hash") || member.contains("hash")
                    || owner.equals("java/util/stream/Collectors");
        }

        /** A stream that is opened by name stays open after `exit`. And the host's heap and stack are smaller. */
        static boolean allowsText(String text) {
            boolean isStream = (text.startsWith("/dev/") && !text.equals("/dev/stdin")) || text.startsWith("/proc/");
            return !isStream && !isListed(text, "java/lang/StackOverflowError java/lang/OutOfMemoryError");
        }
    }

    /** The constant pool of a class, which names all that the class uses. */
    private static final class ClassFile {
        private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, INTERFACE_METHOD = 11;
        // The size of a constant, by its tag.
        private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
        private static final int COUNT_AT = 8;

        private final boolean isTrusted;
        private final ByteBuffer bytes;
        // Where each constant starts, after its tag.
        private final int[] places;
        private int poolEnd = COUNT_AT + 2;

        ClassFile(String name) throws IOException {
            isTrusted = name.startsWith("kotlin/") || isListed(name.split("\\$")[0], Rules.DRIVER);
            ByteArrayOutputStream all = new ByteArrayOutputStream();
            try (InputStream stream = classPath.findResource(name.concat(".class")).openStream()) {
                byte[] block = new byte[8192];
                for (int count; (count = stream.read(block)) > 0; ) all.write(block, 0, count);
            }
            bytes = ByteBuffer.wrap(all.toByteArray());
            places = new int[bytes.getChar(COUNT_AT)];
            for (int index = 1; index < places.length; index++) {
                int tag = bytes.get(poolEnd++);
                places[index] = poolEnd;
                poolEnd += SIZES[tag] + (tag == UTF8 ? bytes.getChar(poolEnd) : 0);
                if (tag == LONG || tag == DOUBLE) index++;
            }
        }

        /** Checks what the class uses, and adds the host's class as two more constants. */
        byte[] adapted() throws IOException {
            for (int place : places) {
                int tag = place == 0 ? 0 : bytes.get(place - 1);
                if (tag == UTF8 && !isTrusted && !Rules.allowsText(textAt(place))) giveUp();
                if (tag == UTF8 && !isTrusted && isSourceFile(textAt(place))) SOURCES.add(textAt(place));
                if (tag >= FIELD && tag <= INTERFACE_METHOD) adaptUse(place, tag == FIELD);
            }
            // The judge has looked for keys without a hash code of their own only in the main source.
            if (usesHashes && SOURCES.size() > 1) varies = true;
            bytes.putChar(COUNT_AT, (char) (places.length + 2));
            ByteArrayOutputStream all = new ByteArrayOutputStream();
            DataOutputStream data = new DataOutputStream(all);
            data.write(bytes.array(), 0, poolEnd);
            data.writeByte(UTF8);
            data.writeUTF("JudgeHost");
            data.writeByte(CLASS);
            data.writeShort(places.length);
            data.write(bytes.array(), poolEnd, bytes.capacity() - poolEnd);
            return all.toByteArray();
        }

        private static boolean isSourceFile(String text) {
            return text.endsWith(".java") || text.endsWith(".kt");
        }

        private void adaptUse(int place, boolean isField) throws IOException {
            String owner = textAt(follow(follow(place)));
            String member = textAt(follow(follow(place + 2)));
            if (!isTrusted) {
                if (!Rules.allows(owner, member)) giveUp();
                if (Rules.varies(owner, member)) varies = true;
                if (Rules.usesHashes(owner, member)) usesHashes = true;
            }
            boolean isExit = owner.equals("java/lang/System") && member.equals("exit");
            if (isExit || (isField && owner.equals("java/io/FileDescriptor"))) {
                bytes.putChar(place, (char) (places.length + 1));
            }
        }

        private int follow(int place) {
            return places[bytes.getChar(place)];
        }

        private String textAt(int place) throws IOException {
            return new String(bytes.array(), place + 2, bytes.getChar(place), "UTF-8");
        }
    }
}
