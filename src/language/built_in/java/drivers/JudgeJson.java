// JSON to and from the types in a solution's signature.

// Named, so that classes of the solution cannot hide them.
import java.lang.Character;
import java.lang.Number;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedList;
import java.util.List;

final class JudgeJson {
    static final class Fault extends RuntimeException {
        private static final long serialVersionUID = 1;

        final boolean isWrongAnswer;

        Fault(String message) {
            this(message, false);
        }

        Fault(String message, boolean isWrongAnswer) {
            super(message);
            this.isWrongAnswer = isWrongAnswer;
        }
    }

    private static final String ADVICE = "; use numbers, boolean, char, String, and arrays or lists of them";

    private final String line;
    private int at;

    JudgeJson(String line) {
        this.line = line;
    }

    Object whole(Type type) {
        Object value = read(type);
        skipSpaces();
        if (at < line.length()) throw expected("the end of the line");
        return value;
    }

    /** The text of each item of an array, to be read once its type is known. */
    List<String> items() {
        List<String> items = new ArrayList<>();
        while (hasItem(items.size())) {
            int start = at;
            for (int depth = 0; depth > 0 || peek(at) != ',' && peek(at) != ']'; ) {
                if (at == line.length()) throw expected("]");
                if (peek(at) == '[') depth++;
                if (peek(at) == ']') depth--;
                if (peek(at) == '"') string();
                else at++;
            }
            items.add(line.substring(start, at));
        }
        return items;
    }

    private Object nodes(Class<?> type) {
        skipSpaces();
        if (peek(at) != '[') return skipNull() ? null : JudgeNodes.withValue((int) integer(32));
        List<Integer> values = new ArrayList<>();
        while (hasItem(values.size())) values.add(skipNull() ? null : (Integer) (int) integer(32));
        return new JudgeNodes(type).build(values);
    }

    private boolean skipNull() {
        skipSpaces();
        if (!line.startsWith("null", at)) return false;
        at += 4;
        return true;
    }

    private Object read(Type type) {
        if (type == int.class || type == Integer.class) return (int) integer(32);
        if (type == long.class || type == Long.class) return integer(64);
        if (type == short.class || type == Short.class) return (short) integer(16);
        if (type == byte.class || type == Byte.class) return (byte) integer(8);
        if (type == double.class || type == Double.class) return real(false);
        if (type == float.class || type == Float.class) return (float) real(true);
        if (type == boolean.class || type == Boolean.class) return truth();
        if (type == char.class || type == Character.class) return character();
        if (type == String.class) return string();
        if (type instanceof WildcardType) return read(((WildcardType) type).getUpperBounds()[0]);
        Class<?> raw = erased(type);
        if (isNode(raw)) return nodes(raw);
        if (type instanceof GenericArrayType) return array(((GenericArrayType) type).getGenericComponentType());
        if (raw.isArray()) return array(raw.getComponentType());
        if (type instanceof ParameterizedType && Iterable.class.isAssignableFrom(raw)) {
            Type item = ((ParameterizedType) type).getActualTypeArguments()[0];
            if (raw.isAssignableFrom(ArrayList.class)) return list(item, new ArrayList<>());
            if (raw.isAssignableFrom(LinkedList.class)) return list(item, new LinkedList<>());
        }
        throw new Fault("cannot pass a value of type " + type.getTypeName() + ADVICE);
    }

    private static boolean isNode(Class<?> type) {
        return !type.isArray() && (type.getName().endsWith("ListNode") || type.getName().endsWith("TreeNode"));
    }

    private static boolean holdsNodes(Type type) {
        return type.getTypeName().contains("ListNode") || type.getTypeName().contains("TreeNode");
    }

    private static Class<?> erased(Type type) {
        if (type instanceof Class) return (Class<?>) type;
        if (type instanceof ParameterizedType) return erased(((ParameterizedType) type).getRawType());
        if (!(type instanceof GenericArrayType)) return Object.class;
        return Array.newInstance(erased(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
    }

    private boolean hasItem(int count) {
        if (count == 0 && !skip('[')) throw expected("an array");
        if (skip(']')) return false;
        if (count > 0 && !skip(',')) throw expected("a comma or ]");
        return true;
    }

    private List<Object> list(Type item, List<Object> items) {
        while (hasItem(items.size())) items.add(read(item));
        return items;
    }

    private Object array(Type item) {
        Class<?> raw = erased(item);
        int capacity = 2;
        int count = 0;
        Object items = Array.newInstance(raw, capacity);
        for (; hasItem(count); count++) {
            if (count == capacity) items = resized(items, count, capacity *= 2);
            if (raw == int.class) ((int[]) items)[count] = (int) integer(32);
            else if (raw == long.class) ((long[]) items)[count] = integer(64);
            else if (raw.isPrimitive()) Array.set(items, count, read(item));
            else ((Object[]) items)[count] = read(item);
        }
        return count == capacity ? items : resized(items, count, count);
    }

    private static Object resized(Object items, int count, int capacity) {
        Object copy = Array.newInstance(items.getClass().getComponentType(), capacity);
        System.arraycopy(items, 0, copy, 0, count);
        return copy;
    }

    private long integer(int bits) {
        int end = numberEnd();
        try {
            long value = Long.parseLong(line.substring(at, end));
            if (value << (64 - bits) >> (64 - bits) != value) throw new NumberFormatException();
            at = end;
            return value;
        } catch (NumberFormatException error) {
            throw expected("an integer that fits " + bits + " bits");
        }
    }

    private double real(boolean single) {
        int end = numberEnd();
        if (end == at) throw expected("a number");
        String text = line.substring(at, end);
        double value = single ? Float.parseFloat(text) : Double.parseDouble(text);
        if (Double.isInfinite(value)) throw expected("a number that fits the type");
        at = end;
        return value;
    }

    /** Where the number in JSON's grammar ends: at its start if there is none. */
    private int numberEnd() {
        skipSpaces();
        int first = peek(at) == '-' ? at + 1 : at;
        int end = digitsEnd(first);
        if (peek(first) == '0' && end > first + 1) return at;
        if (end > at && peek(end) == '.') end = digitsEnd(end + 1);
        if (end > at && (peek(end) == 'e' || peek(end) == 'E')) {
            end = digitsEnd(peek(end + 1) == '+' || peek(end + 1) == '-' ? end + 2 : end + 1);
        }
        return end;
    }

    private int digitsEnd(int first) {
        int end = first;
        while (peek(end) >= '0' && peek(end) <= '9') end++;
        return end == first ? at : end;
    }

    private boolean truth() {
        skipSpaces();
        boolean value = line.startsWith("true", at);
        if (!value && !line.startsWith("false", at)) throw expected("true or false");
        at += value ? 4 : 5;
        return value;
    }

    private char character() {
        int start = at;
        String text = string();
        if (text.length() == 1) return text.charAt(0);
        at = start;
        throw expected("a string of one character");
    }

    private String string() {
        if (!skip('"')) throw expected("a string");
        StringBuilder text = new StringBuilder();
        for (char next; (next = peek(at)) != '"'; at++) text.append(next < ' ' || next == '\\' ? escape() : next);
        at++;
        return text.toString();
    }

    /** Stops on the escape's last character. */
    private char escape() {
        char letter = peek(at) == '\\' ? peek(at + 1) : ' ';
        int index = "\"\\/bfnrt".indexOf(letter);
        if (index >= 0) {
            at++;
            return "\"\\/\b\f\n\r\t".charAt(index);
        }
        int unit = letter == 'u' ? 0 : -1;
        for (int digit = 2; digit < 6; digit++) unit = unit << 4 | Character.digit(peek(at + digit), 16);
        if (unit < 0) throw expected("a JSON escape or a closing quote");
        at += 5;
        return (char) unit;
    }

    private char peek(int index) {
        return index < line.length() ? line.charAt(index) : '\n';
    }

    private void skipSpaces() {
        for (char next; (next = peek(at)) == ' ' || next == '\t' || next == '\r'; ) at++;
    }

    private boolean skip(char mark) {
        skipSpaces();
        if (peek(at) != mark) return false;
        at++;
        return true;
    }

    private Fault expected(String what) {
        int stop = Math.min(line.length(), at + 24);
        String found = at == stop ? "the end of the line" : line.substring(at, stop);
        return new Fault("expected " + what + " at column " + (line.codePointCount(0, at) + 1) + ", found " + found);
    }

    static void write(Object value, Type type, StringBuilder json) {
        if (value == null && holdsNodes(type) && !JudgeNodes.byValue) {
            json.append("[]");
        } else if (value instanceof String || value instanceof Character) {
            writeString(value.toString(), json);
        } else if (value == null || value instanceof Boolean
                || value instanceof Number && value.getClass().getName().startsWith("java.")) {
            json.append(value);
        } else if (value instanceof Collection) {
            write(((Collection<?>) value).toArray(), type, json);
        } else if (isNode(value.getClass())) {
            write(new JudgeNodes(value.getClass()).values(value), Object.class, json);
        } else if (value.getClass().isArray()) {
            json.append('[');
            for (int index = 0, length = Array.getLength(value); index < length; index++) {
                if (index > 0) json.append(',');
                if (value instanceof int[]) json.append(((int[]) value)[index]);
                else if (value instanceof long[]) json.append(((long[]) value)[index]);
                else write(value instanceof Object[] ? ((Object[]) value)[index] : Array.get(value, index), type, json);
            }
            json.append(']');
        } else {
            throw new Fault("cannot return a value of type " + value.getClass().getName() + ADVICE);
        }
    }

    private static void writeString(String text, StringBuilder json) {
        json.append('"');
        for (int index = 0, code; index < text.length(); index += Character.charCount(code)) {
            code = text.codePointAt(index);
            if (code == '"' || code == '\\') json.append('\\');
            if (code < ' ' || code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE) {
                json.append("\\u").append(Integer.toHexString(0x10000 | code), 1, 5);
            } else {
                json.appendCodePoint(code);
            }
        }
        json.append('"');
    }
}
