// Reads a case's arguments from stdin, and keeps the real stdout for the result alone.
// Keeps to Java 8. No lambdas or `+` on strings on the way to an answer: they slow the JVM's start.

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

public final class JudgeDriver {
    private static final String FUNCTION = "{function}";
    private static final String CLASS = "{class}";

    private JudgeDriver() {}

    public static void main(String[] unused) throws Throwable {
        System.setOut(System.err);
        try {
            List<String> lines = readLines();
            Method method = find(lines.size());
            Type[] types = method.getGenericParameterTypes();
            Object[] arguments = new Object[types.length];
            for (int index = 0; index < types.length; index++) {
                arguments[index] = argument(index, lines.set(index, null), types[index]);
            }
            method.setAccessible(true);
            Object result = method.invoke(instance(method), arguments);
            answer(method.getReturnType() == void.class ? arguments[0] : result);
        } catch (JudgeJson.Fault fault) {
            System.err.println("\njudge driver: " + fault.getMessage());
            Runtime.getRuntime().halt(86);
        } catch (InvocationTargetException thrown) {
            throw trimmed(thrown.getCause());
        } catch (ExceptionInInitializerError thrown) {
            throw trimmed(thrown.getCause() == null ? thrown : thrown.getCause());
        }
    }

    private static List<String> readLines() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        byte[] block = new byte[1 << 16];
        for (int count; (count = System.in.read(block)) > 0; ) bytes.write(block, 0, count);
        byte[] input = bytes.toByteArray();
        String text = new String(input, StandardCharsets.UTF_8);
        try {
            if (text.indexOf('\uFFFD') >= 0) StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(input));
        } catch (CharacterCodingException error) {
            throw new JudgeJson.Fault("the input is not UTF-8");
        }
        List<String> lines = new ArrayList<>();
        for (String line : text.split("\n")) {
            int end = line.length();
            while (end > 0 && " \t\r".indexOf(line.charAt(end - 1)) >= 0) end--;
            if (end > 0) lines.add(line.substring(0, end));
        }
        return lines;
    }

    /** Public methods hide the others, which are then helpers of the same name. */
    private static Method find(int given) {
        List<Method> visible = new ArrayList<>();
        List<Method> hidden = new ArrayList<>();
        try {
            for (Method method : Class.forName(CLASS, false, JudgeDriver.class.getClassLoader()).getDeclaredMethods()) {
                if (method.getName().equals(FUNCTION) && !method.isSynthetic()) {
                    (Modifier.isPublic(method.getModifiers()) ? visible : hidden).add(method);
                }
            }
        } catch (ClassNotFoundException error) {
            throw new JudgeJson.Fault("the file defines no class " + CLASS);
        }
        List<Method> named = visible.isEmpty() ? hidden : visible;
        if (named.isEmpty()) throw new JudgeJson.Fault("class " + CLASS + " defines no function `" + FUNCTION + "`");
        Method found = null;
        for (Method method : named) {
            if (method.getParameterCount() != given) continue;
            if (found != null) throw new JudgeJson.Fault("two overloads of " + FUNCTION + " fit the input; rename one");
            found = method;
        }
        if (found == null) {
            int count = named.get(0).getParameterCount();
            throw new JudgeJson.Fault(FUNCTION + " takes " + count + (count == 1 ? " argument" : " arguments")
                    + ", but the input has " + given + " (one JSON value a line)");
        }
        if (found.getReturnType() == void.class && (given == 0 || found.getParameterTypes()[0].isPrimitive()
                || found.getParameterTypes()[0] == String.class)) {
            throw new JudgeJson.Fault("cannot return the result of " + FUNCTION + ": it is void");
        }
        return found;
    }

    private static Object argument(int index, String line, Type type) {
        try {
            return new JudgeJson(line).whole(type);
        } catch (JudgeJson.Fault fault) {
            throw new JudgeJson.Fault("argument " + (index + 1) + " of " + FUNCTION + ": " + fault.getMessage());
        }
    }

    private static Object instance(Method method) throws Exception {
        if (Modifier.isStatic(method.getModifiers())) return null;
        try {
            Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (NoSuchMethodException | InstantiationException error) {
            throw new JudgeJson.Fault("class " + CLASS + " needs a constructor without parameters");
        }
    }

    private static void answer(Object result) throws Exception {
        StringBuilder json = new StringBuilder();
        JudgeJson.write(result, json);
        new FileOutputStream(FileDescriptor.out).write(json.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    }

    private static Throwable trimmed(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        int kept = frames.length;
        while (kept > 0 && frames[kept - 1].getClassName().matches("JudgeDriver|(java|jdk|sun)\\..*")) kept--;
        thrown.setStackTrace(Arrays.copyOf(frames, kept));
        return thrown;
    }
}
