package bouton;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Runs a program many times in one JVM. Each run has a new class loader, and so new static fields.
 * server.rs has the protocol.
 */
public final class Server {
  /** A program's classes are made to use these in place of those of FileDescriptor. */
  public static FileDescriptor in;
  public static FileDescriptor out;
  public static FileDescriptor err;

  /** Garbage beyond this is collected between runs, so that it hides no later run's memory. */
  private static final long MAX_GARBAGE = 48L << 20;
  private static final AtomicReference<Integer> STATUS = new AtomicReference<>();
  private static final int THREAD_THREW = 253;
  private static volatile boolean threadThrew;
  private static FileOutputStream output;
  private static BufferedReader lines;

  private Server() {}

  /** Takes the folder of the classes, and the name of the one to run. */
  public static void main(String[] arguments) throws Exception {
    InputStream requests = new FileInputStream(FileDescriptor.err);
    PrintStream replies = System.err;
    Properties properties = System.getProperties();
    Locale locale = Locale.getDefault();
    List<Thread> ownThreads = threads();
    while (requests.read() >= 0) {
      System.setProperties((Properties) properties.clone());
      Locale.setDefault(locale);
      long started = System.nanoTime();
      long heap = usedHeap();
      if (!run(new Loader(Paths.get(arguments[0])), arguments[1], ownThreads)) {
        break;
      }
      long micros = (System.nanoTime() - started) / 1000;
      long kibibytes = Math.max(usedHeap() - heap, 0) >> 10;
      if (usedHeap() > MAX_GARBAGE) {
        System.gc();
      }
      int status = STATUS.get() != null ? STATUS.get() & 255 : threadThrew ? THREAD_THREW : 0;
      replies.print(new StringBuilder("\n").append(status)
          .append(' ').append(micros).append(' ').append(kibibytes).append('\n'));
    }
    Runtime.getRuntime().halt(0);
  }

  /** Stands for System.exit. Nothing is printed after it, not even by a finally block. */
  public static void exit(int status) throws IOException {
    STATUS.compareAndSet(null, status);
    output.close();
    throw new Error("The program has ended.");
  }

  /** Stands for IO.readln, which would keep reading the input of the first run. */
  public static String readln() throws IOException {
    if (lines == null) {
      lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    }
    return lines.readLine();
  }

  /** The same, after a prompt. */
  public static String readln(String prompt) throws IOException {
    System.out.print(prompt);
    return readln();
  }

  /** Returns false if the run leaves a thread behind, so that the JVM is unfit for another. */
  private static boolean run(Loader loader, String name, List<Thread> ownThreads) throws Exception {
    try (FileInputStream stdin = new FileInputStream("/dev/stdin");
        FileOutputStream stdout = new FileOutputStream("/dev/stdout");
        FileOutputStream stderr = new FileOutputStream("/dev/null")) {
      in = stdin.getFD();
      out = stdout.getFD();
      err = stderr.getFD();
      output = stdout;
      System.setIn(new BufferedInputStream(stdin));
      lines = null;
      System.setOut(new PrintStream(new BufferedOutputStream(stdout, 128), true));
      System.setErr(new PrintStream(stderr));
      STATUS.set(null);
      threadThrew = false;
      Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> threadThrew = true);
      new Thread(() -> callMain(loader, name), "main").start();
      for (;;) {
        List<Thread> left = threads();
        left.removeAll(ownThreads);
        Thread awaited = left.stream().filter(each -> !each.isDaemon()).findAny().orElse(null);
        if (awaited == null) {
          return left.isEmpty();
        }
        awaited.join();
      }
    }
  }

  private static void callMain(Loader loader, String name) {
    try {
      Class<?> type = loader.loadClass(name);
      Method main = findMain(type, String[].class);
      main = main != null ? main : findMain(type);
      main.setAccessible(true);
      Object instance = null;
      if (!Modifier.isStatic(main.getModifiers())) {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        instance = constructor.newInstance();
      }
      main.invoke(instance, Arrays.copyOf(new Object[] {new String[0]}, main.getParameterCount()));
    } catch (Throwable thrown) {
      STATUS.compareAndSet(null, 1);
    }
  }

  /** Since Java 25, main need not be public or static, nor have a parameter. */
  private static Method findMain(Class<?> type, Class<?>... parameters) {
    try {
      return type == null ? null : type.getDeclaredMethod("main", parameters);
    } catch (NoSuchMethodException absent) {
      return findMain(type.getSuperclass(), parameters);
    }
  }

  private static List<Thread> threads() {
    ThreadGroup root = Thread.currentThread().getThreadGroup().getParent();
    Thread[] all = new Thread[2 * root.activeCount() + 16];
    return new ArrayList<>(Arrays.asList(all).subList(0, root.enumerate(all)));
  }

  private static long usedHeap() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  /** Loads the program's classes, with their uses of a few members turned to Server. */
  private static final class Loader extends ClassLoader {
    private static final List<String> REPLACED = Arrays.asList(
        "java/lang/System.exit",
        "java/lang/IO.readln",
        "java/io/FileDescriptor.in",
        "java/io/FileDescriptor.out",
        "java/io/FileDescriptor.err");
    /** The length of each kind of constant, by its tag. Text has that of its length. */
    private static final int[] LENGTHS =
        {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final int TEXT = 1;
    private static final int CLASS = 7;
    private static final int FIELD = 9;
    private static final int METHOD = 10;
    private static final Map<String, byte[]> CLASSES = new ConcurrentHashMap<>();

    private final Path folder;

    Loader(Path folder) {
      super(getSystemClassLoader());
      this.folder = folder;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      try {
        if (!CLASSES.containsKey(name)) {
          Path file = folder.resolve(name.replace('.', '/').concat(".class"));
          CLASSES.put(name, redirected(Files.readAllBytes(file)));
        }
      } catch (IOException missing) {
        throw new ClassNotFoundException(name, missing);
      }
      return defineClass(name, CLASSES.get(name), 0, CLASSES.get(name).length);
    }

    /** Adds Server to the constant pool (JVMS 4.4), and makes it the owner of each member. */
    private static byte[] redirected(byte[] file) throws IOException {
      ByteBuffer bytes = ByteBuffer.wrap(file);
      int count = bytes.getChar(8);
      int[] starts = new int[count];
      int end = 10;
      for (int index = 1; index < count; index++) {
        int tag = file[end];
        starts[index] = end + 1;
        end += 1 + LENGTHS[tag] + (tag == TEXT ? bytes.getChar(end + 1) : 0);
        // A long or a double takes two places.
        index += LENGTHS[tag] / 8;
      }
      for (int start : starts) {
        if (start > 0 && (file[start - 1] == FIELD || file[start - 1] == METHOD)) {
          String member = name(bytes, starts, start) + "." + name(bytes, starts, start + 2);
          if (REPLACED.contains(member)) {
            bytes.putChar(start, (char) (count + 1));
          }
        }
      }
      bytes.putChar(8, (char) (count + 2));
      ByteArrayOutputStream result = new ByteArrayOutputStream();
      DataOutputStream data = new DataOutputStream(result);
      data.write(file, 0, end);
      data.writeByte(TEXT);
      data.writeUTF("bouton/Server");
      data.writeByte(CLASS);
      data.writeChar(count);
      data.write(file, end, file.length - end);
      return result.toByteArray();
    }

    /** The name of the class or the member whose index stands at this place. */
    private static String name(ByteBuffer bytes, int[] starts, int place) {
      int text = starts[bytes.getChar(starts[bytes.getChar(place)])];
      return new String(bytes.array(), text + 2, bytes.getChar(text), StandardCharsets.UTF_8);
    }
  }
}
