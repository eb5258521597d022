// Lists and trees to and from their values in level order. By reflection, since a solution may bring its own classes.

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

final class JudgeNodes {
    /** An argument can name a tree's node by its value, and then so does the result. */
    private static final Map<Integer, Object> TREE_NODES = new HashMap<>();
    static boolean byValue;

    private final Class<?> type;
    private final Field value;
    private final Field[] sides;

    JudgeNodes(Class<?> type) {
        this.type = type;
        value = field("val");
        boolean isTree = type.getName().endsWith("TreeNode");
        sides = isTree ? new Field[] {field("left"), field("right")} : new Field[] {field("next")};
    }

    private Field field(String name) {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException error) {
            throw unlike(error);
        }
    }

    private JudgeJson.Fault unlike(Exception error) {
        return new JudgeJson.Fault(type.getName() + " is not defined as on LeetCode: " + error);
    }

    static Object withValue(int value) {
        byValue = true;
        if (!TREE_NODES.containsKey(value)) throw new JudgeJson.Fault("expected an array, or a value in an earlier tree");
        return TREE_NODES.get(value);
    }

    Object build(List<Integer> values) {
        List<Object> present = new ArrayList<>();
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(int.class);
            constructor.setAccessible(true);
            for (int index = 0; index < values.size(); index++) {
                if (values.get(index) == null) continue;
                Object node = constructor.newInstance(values.get(index));
                if (index > 0) {
                    int parent = (index - 1) / sides.length;
                    if (parent >= present.size()) throw new JudgeJson.Fault("there is a value below a null");
                    sides[(index - 1) % sides.length].set(present.get(parent), node);
                }
                present.add(node);
                if (sides.length == 2) TREE_NODES.putIfAbsent(values.get(index), node);
            }
        } catch (ReflectiveOperationException error) {
            throw unlike(error);
        }
        return present.isEmpty() ? null : present.get(0);
    }

    Object values(Object root) {
        try {
            if (byValue) return value.get(root);
            refuseCycle(root);
            List<Object> queue = new ArrayList<>();
            queue.add(root);
            int length = 0;
            for (int index = 0; index < queue.size(); index++) {
                Object node = queue.get(index);
                if (node == null) continue;
                for (Field side : sides) queue.add(side.get(node));
                queue.set(index, value.get(node));
                length = index + 1;
            }
            return queue.subList(0, length);
        } catch (IllegalAccessException error) {
            throw unlike(error);
        }
    }

    /** Subtrees may be shared, so only a node that is its own ancestor makes a cycle. */
    private void refuseCycle(Object root) throws IllegalAccessException {
        Map<Object, Boolean> isAncestor = new IdentityHashMap<>();
        List<Object> stack = new ArrayList<>();
        for (stack.add(root); !stack.isEmpty(); ) {
            Object node = stack.get(stack.size() - 1);
            if (isAncestor.put(node, !isAncestor.containsKey(node)) != null) {
                stack.remove(stack.size() - 1);
                continue;
            }
            for (Field side : sides) {
                Object child = side.get(node);
                if (isAncestor.getOrDefault(child, false)) {
                    throw new JudgeJson.Fault("the result has a cycle: it comes back to the node " + value.get(child), true);
                }
                if (child != null && !isAncestor.containsKey(child)) stack.add(child);
            }
        }
    }
}
