import com.sun.jdi.AbsentInformationException;
import com.sun.jdi.ArrayReference;
import com.sun.jdi.Bootstrap;
import com.sun.jdi.BooleanValue;
import com.sun.jdi.Field;
import com.sun.jdi.IncompatibleThreadStateException;
import com.sun.jdi.LocalVariable;
import com.sun.jdi.Location;
import com.sun.jdi.Method;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.PrimitiveValue;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.StackFrame;
import com.sun.jdi.StringReference;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.Value;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.VoidValue;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.MethodExitEvent;
import com.sun.jdi.event.VMDisconnectEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequestManager;
import com.sun.jdi.request.MethodExitRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/**
 * Runs the harness under the JDK's debugger, and reports each line of the solution as
 * src/trace/recording.rs describes.
 *
 * <p>Usage: Tracer SOLUTION MOST_ROWS MOST_COLUMNS JAVA [ARGUMENT...]
 */
final class Tracer {
    private final String solution;
    private final Reader reader;
    private final Map<Long, String> reported = new HashMap<>();

    private Tracer(String solution, Reader reader) {
        this.solution = solution;
        this.reader = reader;
    }

    public static void main(String[] arguments) throws Exception {
        Reader reader = new Reader(Integer.parseInt(arguments[1]), Integer.parseInt(arguments[2]));
        List<String> command = List.of(arguments).subList(3, arguments.length);
        new Tracer(arguments[0], reader).follow(launch(command));
    }

    /** Starts the program, which connects back over the loopback interface and waits. */
    private static VirtualMachine launch(List<String> command) throws Exception {
        ListeningConnector connector = Bootstrap.virtualMachineManager().listeningConnectors()
                .stream().filter(it -> it.transport().name().equals("dt_socket")).findAny().get();
        Map<String, Connector.Argument> options = connector.defaultArguments();
        options.get("localAddress").setValue("127.0.0.1");
        options.get("timeout").setValue("30000");
        String address = connector.startListening(options);
        String port = address.substring(address.lastIndexOf(':') + 1);
        List<String> words = new ArrayList<>(command);
        words.add(1, "-agentlib:jdwp=transport=dt_socket,suspend=y,address=127.0.0.1:" + port);
        Process process = new ProcessBuilder(words).inheritIO()
                .redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        VirtualMachine machine = connector.accept(options);
        connector.stopListening(options);
        return machine;
    }

    private void follow(VirtualMachine machine) throws Exception {
        ClassPrepareRequest classes = machine.eventRequestManager().createClassPrepareRequest();
        for (String library : List.of("java.*", "jdk.*", "sun.*")) {
            classes.addClassExclusionFilter(library);
        }
        classes.enable();
        while (true) {
            EventSet events = machine.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof VMDisconnectEvent) {
                    return;
                } else if (event instanceof ClassPrepareEvent) {
                    watch(((ClassPrepareEvent) event).referenceType());
                } else if (event instanceof BreakpointEvent) {
                    onLine((BreakpointEvent) event);
                } else if (event instanceof MethodExitEvent) {
                    onReturn((MethodExitEvent) event);
                }
            }
            events.resume();
        }
    }

    private void watch(ReferenceType type) {
        EventRequestManager requests = type.virtualMachine().eventRequestManager();
        try {
            if (!type.sourceName().equals(solution)) {
                return;
            }
            for (Method method : type.methods()) {
                if (isTraced(method)) {
                    for (Location stop : Stops.of(method)) {
                        requests.createBreakpointRequest(stop).enable();
                    }
                }
            }
        } catch (AbsentInformationException generatedClass) {
            return;
        }
        MethodExitRequest exits = requests.createMethodExitRequest();
        exits.addClassFilter(type.name());
        exits.enable();
    }

    private static boolean isTraced(Method method) {
        return !method.isConstructor() && !method.isStaticInitializer() && !method.isBridge();
    }

    private void onLine(BreakpointEvent event) throws IncompatibleThreadStateException {
        Location place = event.location();
        String locals = look(event.thread());
        send("line", "\"number\":" + place.lineNumber()
                + ",\"function\":" + Reader.quoted(place.method().name())
                + ",\"depth\":" + event.thread().frameCount() + ",\"locals\":" + locals);
    }

    private void onReturn(MethodExitEvent event) throws IncompatibleThreadStateException {
        if (isTraced(event.method())) {
            look(event.thread());
            send("return", "\"value\":" + reader.scalar(event.returnValue()));
        }
    }

    /** Reports the containers that have changed, and returns the variables. */
    private String look(ThreadReference thread) throws IncompatibleThreadStateException {
        StringJoiner locals = new StringJoiner(",", "[", "]");
        variables(thread.frame(0)).forEach((variable, value) -> {
            String name = Reader.quoted(variable);
            Reader.Contents contents = reader.contents(value);
            if (contents == null) {
                locals.add("[" + name + "," + reader.scalar(value) + "]");
                return;
            }
            long id = ((ObjectReference) value).uniqueID();
            if (!contents.json.equals(reported.put(id, contents.json))) {
                send("container", "\"id\":" + id + ",\"name\":" + name
                        + ",\"contents\":" + contents.json + ",\"shared\":" + contents.isShared);
            }
            locals.add("[" + name + ",{\"id\":" + id + "}]");
        });
        return locals.toString();
    }

    /** The frame's locals, and the fields that they don't hide. */
    private static Map<String, Value> variables(StackFrame frame) {
        Map<String, Value> found = new LinkedHashMap<>();
        try {
            List<LocalVariable> locals = new ArrayList<>(frame.visibleVariables());
            locals.sort(null);
            Map<LocalVariable, Value> values = frame.getValues(locals);
            locals.forEach(local -> found.put(local.name(), values.get(local)));
        } catch (AbsentInformationException noLocals) {
            // The fields are still worth having.
        }
        ReferenceType type = frame.location().declaringType();
        ObjectReference self = frame.thisObject();
        for (Field field : type.fields()) {
            if (!field.isSynthetic() && (field.isStatic() || self != null)) {
                Value value = field.isStatic() ? type.getValue(field) : self.getValue(field);
                found.putIfAbsent(field.name(), value);
            }
        }
        return found;
    }

    private static void send(String kind, String fields) {
        System.out.println("@trace:{\"" + kind + "\":{" + fields + "}}");
    }
}

/** The places in a method at which a step starts. */
final class Stops {
    private static final int GOTO = 0xa7;
    private static final int TABLE_SWITCH = 0xaa;
    private static final int LOOKUP_SWITCH = 0xab;
    private static final int WIDE = 0xc4;

    private Stops() {}

    /** The start of each line, and of each turn of a loop that is all on one line. */
    static Set<Location> of(Method method) throws AbsentInformationException {
        List<Location> lines = method.allLineLocations();
        Set<Location> stops = new HashSet<>(lines);
        byte[] code = method.bytecodes();
        for (int at = 0; at < code.length; at += length(code[at] & 0xff)) {
            int opcode = code[at] & 0xff;
            // These have no fixed length, and are too rare to be worth decoding.
            if (opcode == TABLE_SWITCH || opcode == LOOKUP_SWITCH || opcode == WIDE) {
                break;
            }
            int from = at;
            int to = opcode == GOTO ? at + (code[at + 1] << 8 | code[at + 2] & 0xff) : at;
            if (to < from
                    && lines.stream().noneMatch(it -> to < it.codeIndex() && it.codeIndex() <= from)) {
                stops.add(method.locationOfCodeIndex(to));
            }
        }
        return stops;
    }

    /** The bytes of an instruction with its operands, by chapter 6 of the JVM's specification. */
    private static int length(int opcode) {
        if (isIn(opcode, 0xb9, 0xba, 0xc8, 0xc9)) {
            return 5;
        } else if (opcode == 0xc5) {
            return 4;
        } else if (isIn(opcode, 0x11, 0x11, 0x13, 0x14, 0x84, 0x84, 0x99, 0xa8, 0xb2, 0xb8,
                0xbb, 0xbb, 0xbd, 0xbd, 0xc0, 0xc1, 0xc6, 0xc7)) {
            return 3;
        }
        return isIn(opcode, 0x10, 0x12, 0x15, 0x19, 0x36, 0x3a, 0xa9, 0xa9, 0xbc, 0xbc) ? 2 : 1;
    }

    /** Whether it is in one of the ranges, each given as its first and its last. */
    private static boolean isIn(int opcode, int... ranges) {
        for (int index = 0; index < ranges.length; index += 2) {
            if (ranges[index] <= opcode && opcode <= ranges[index + 1]) {
                return true;
            }
        }
        return false;
    }
}

/** Reads the program's values as JSON, by their fields, so that none of its code is run. */
final class Reader {
    private static final int MOST_ENTRIES = 1500;
    private static final int MOST_FIELDS = 4;
    private static final int LONGEST_TEXT = 24;

    private final int mostRows;
    private final int mostColumns;
    /** Boxed numbers and strings, which never change. */
    private final Map<Value, String> constants = new HashMap<>();

    static final class Contents {
        String json;
        boolean isShared;
    }

    Reader(int mostRows, int mostColumns) {
        this.mostRows = mostRows;
        this.mostColumns = mostColumns;
    }

    static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        text.chars().forEach(c -> {
            boolean isPlain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
            json.append(isPlain ? String.valueOf((char) c) : String.format("\\u%04x", c));
        });
        return json.append('"').toString();
    }

    String scalar(Value value) {
        if (value == null || value instanceof VoidValue) {
            return "null";
        }
        String text = text(value, true);
        if (!(value instanceof StringReference) && text.matches("-?\\d+")) {
            return text;
        }
        boolean isLong = text.codePointCount(0, text.length()) > LONGEST_TEXT;
        return quoted(isLong ? text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT)) + "…" : text);
    }

    /** What a list or a map holds, or null for anything else. */
    Contents contents(Value value) {
        Contents contents = new Contents();
        contents.json = container(value, contents, true, MOST_ENTRIES);
        return contents.json == null ? null : contents;
    }

    private String container(Value value, Contents whole, boolean isOuter, int most) {
        Map<Value, Value> map = map(value);
        List<Value> items = map == null ? list(value, most) : new ArrayList<>(map.values());
        if (items == null) {
            return null;
        }
        int mostInRow = MOST_ENTRIES;
        if (isOuter && map == null && !items.isEmpty() && items.get(0) instanceof ArrayReference) {
            if (items.size() * ((ArrayReference) items.get(0)).length() > MOST_ENTRIES) {
                items = items.subList(0, Math.min(items.size(), mostRows));
                mostInRow = mostColumns;
            }
        }
        List<Value> keys = map == null ? null : new ArrayList<>(map.keySet());
        StringJoiner json = map == null ? new StringJoiner(",", "[", "]") : new StringJoiner(",", "{", "}");
        Set<Value> rows = new HashSet<>();
        for (int index = 0; index < items.size(); index++) {
            Value item = items.get(index);
            String row = isOuter ? container(item, whole, false, mostInRow) : null;
            whole.isShared |= row != null && !rows.add(item);
            String key = keys == null ? "" : quoted(text(keys.get(index), true)) + ":";
            json.add(key + (row == null ? scalar(item) : row));
        }
        return json.toString();
    }

    /** The first items of an array or an ArrayList, or null for anything else. */
    private static List<Value> list(Value value, int most) {
        if (isA(value, "java.util.ArrayList")) {
            int size = ((PrimitiveValue) field(value, "size")).intValue();
            return list(field(value, "elementData"), Math.min(size, most));
        } else if (isA(value, "java.util.Arrays$ArrayList")) {
            return list(field(value, "a"), most);
        } else if (!(value instanceof ArrayReference)) {
            return null;
        }
        int length = Math.min(((ArrayReference) value).length(), most);
        return length == 0 ? List.of() : ((ArrayReference) value).getValues(0, length);
    }

    /** The entries of a hash map or a TreeMap, or null for anything else. */
    private static Map<Value, Value> map(Value value) {
        List<Value> nodes = new ArrayList<>();
        List<String> links = List.of("next");
        if (isA(value, "java.util.TreeMap")) {
            nodes.add(field(value, "root"));
            links = List.of("left", "right");
        } else if (isA(value, "java.util.HashMap", "java.util.LinkedHashMap", "java.util.Hashtable")) {
            List<Value> buckets = list(field(value, "table"), 4 * MOST_ENTRIES);
            nodes.addAll(buckets == null ? List.of() : buckets);
        } else {
            return null;
        }
        Map<Value, Value> entries = new LinkedHashMap<>();
        while (!nodes.isEmpty() && entries.size() < MOST_ENTRIES) {
            ObjectReference node = (ObjectReference) nodes.remove(nodes.size() - 1);
            if (node != null) {
                ReferenceType type = node.referenceType();
                Map<Field, Value> fields = node.getValues(type.allFields());
                entries.put(fields.get(type.fieldByName("key")), fields.get(type.fieldByName("value")));
                links.forEach(link -> nodes.add(fields.get(type.fieldByName(link))));
            }
        }
        return entries;
    }

    /** A number, a string, or, if it is to be opened, an object's first fields in brackets. */
    private String text(Value value, boolean isOpened) {
        if (value == null || value instanceof BooleanValue) {
            return String.valueOf(value);
        } else if (value instanceof PrimitiveValue) {
            double real = ((PrimitiveValue) value).doubleValue();
            if (Math.abs(real) > Long.MAX_VALUE) {
                return real > 0 ? "inf" : "-inf";
            }
            return real == Math.rint(real) ? "" + ((PrimitiveValue) value).longValue() : "" + real;
        } else if (value instanceof StringReference) {
            return constants.computeIfAbsent(value, it -> ((StringReference) it).value());
        } else if (isA(value, "java.lang.Integer", "java.lang.Long", "java.lang.Short",
                "java.lang.Double", "java.lang.Boolean")) {
            return constants.computeIfAbsent(value, it -> text(field(it, "value"), false));
        }
        String type = value.type().name();
        List<Value> parts = isOpened ? list(value, MOST_FIELDS) : null;
        boolean isLibrary = type.startsWith("java.") && !type.matches(".*(Entry|List12|Point)");
        if (parts == null && (isLibrary || !isOpened)) {
            return type.substring(type.lastIndexOf('.') + 1);
        } else if (parts == null) {
            ObjectReference object = (ObjectReference) value;
            parts = new ArrayList<>();
            for (Field field : object.referenceType().fields()) {
                if (!field.isStatic() && !field.isSynthetic() && parts.size() < MOST_FIELDS) {
                    parts.add(object.getValue(field));
                }
            }
        }
        StringJoiner text = new StringJoiner(", ", "(", ")");
        parts.forEach(part -> text.add(text(part, false)));
        return text.toString();
    }

    private static boolean isA(Value value, String... types) {
        return value instanceof ObjectReference && List.of(types).contains(value.type().name());
    }

    private static Value field(Value owner, String name) {
        ObjectReference object = (ObjectReference) owner;
        return object.getValue(object.referenceType().fieldByName(name));
    }
}
