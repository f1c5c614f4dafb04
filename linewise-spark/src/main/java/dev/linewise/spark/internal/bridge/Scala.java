package dev.linewise.spark.internal.bridge;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.api.python.PythonUtils;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.List$;

/**
 * Scala's collections, and methods that take or return them.
 *
 * <p>Scala 2.12 and 2.13 mean different types by {@code Seq}, so one jar cannot link against a
 * method that has one in its signature. Such methods are called by name. An override that returns
 * the immutable {@code Seq} fits both versions, and one that takes a {@code Seq} is written twice.
 */
public final class Scala {
  private Scala() {}

  public static <T> scala.collection.immutable.Seq<T> seq(List<? extends T> items) {
    scala.collection.immutable.List<T> list = List$.MODULE$.empty();
    for (int i = items.size() - 1; i >= 0; i--) {
      list = list.$colon$colon(items.get(i));
    }
    return list;
  }

  public static <T> List<T> list(scala.collection.Iterable<T> items) {
    List<T> list = new ArrayList<>();
    for (var rest = items.iterator(); rest.hasNext(); ) {
      list.add(rest.next());
    }
    return list;
  }

  public static scala.collection.immutable.Map<String, String> map(Map<String, String> entries) {
    return PythonUtils.toScalaMap(entries);
  }

  /** Calls a method that returns a collection of {@code type}. */
  public static <T> List<T> listOf(Class<T> type, Object target, String name, Object... arguments) {
    var items = (scala.collection.Iterable<?>) requireNonNull(call(target, name, arguments));
    return list(items).stream().map(type::cast).toList();
  }

  /** Calls the public method of this name that takes these arguments. */
  public static @Nullable Object call(Object target, String name, Object... arguments) {
    Method[] fitting =
        Arrays.stream(target.getClass().getMethods())
            .filter(
                method ->
                    method.getName().equals(name)
                        && ClassUtils.isAssignable(
                            ClassUtils.toClass(arguments), method.getParameterTypes()))
            .toArray(Method[]::new);
    return invoke(find(target.getClass(), fitting, name, arguments.length), target, arguments);
  }

  /** The public method of this name with so many parameters, for calling it often. */
  public static Method method(Object target, String name, int parameters) {
    return find(target.getClass(), target.getClass().getMethods(), name, parameters);
  }

  public static @Nullable Object invoke(Method method, Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw Scala.<RuntimeException>unwrapped(e);
    }
  }

  /** The one instance of a Scala {@code object}, whose class's name ends in {@code $}. */
  public static Object module(Class<?> type) {
    try {
      return type.getField("MODULE$").get(null);
    } catch (ReflectiveOperationException e) {
      throw Scala.<RuntimeException>unwrapped(e);
    }
  }

  /** Reads a field that Spark keeps to itself. */
  public static Object field(Object target, String name) {
    try {
      return FieldUtils.readField(target, name, true);
    } catch (IllegalAccessException e) {
      throw Scala.<RuntimeException>unwrapped(e);
    }
  }

  public static void setField(Object target, String name, Object value) {
    try {
      FieldUtils.writeField(target, name, value, true);
    } catch (IllegalAccessException e) {
      throw Scala.<RuntimeException>unwrapped(e);
    }
  }

  /** Calls the public constructor that takes so many arguments. */
  public static <T> T make(Class<T> type, Object... arguments) {
    try {
      return type.cast(
          find(type, type.getConstructors(), type.getName(), arguments.length)
              .newInstance(arguments));
    } catch (ReflectiveOperationException e) {
      throw Scala.<RuntimeException>unwrapped(e);
    }
  }

  private static <T extends Executable> T find(Class<?> type, T[] all, String name, int count) {
    for (T candidate : all) {
      if (candidate.getName().equals(name) && candidate.getParameterCount() == count) {
        return candidate;
      }
    }
    throw new UnsupportedOperationException(
        "Linewise does not work with this Spark: " + type.getName() + " has no " + name);
  }

  /** Scala declares no exceptions, so Spark's are thrown on as a direct call would throw them. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <E extends Throwable> E unwrapped(ReflectiveOperationException e) throws E {
    throw (E) (e instanceof InvocationTargetException ? requireNonNull(e.getCause()) : e);
  }
}
