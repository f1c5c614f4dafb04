package dev.linewise.cluster;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Binds every socket of a JVM to loopback. Hadoop has no setting for that in its application master
 * and its shuffle service, which would be open to the network while the tests run.
 */
public final class LoopbackAgent implements ClassFileTransformer {
  private static final String BIND =
      "bind(Ljava/net/ProtocolFamily;Ljava/io/FileDescriptor;Ljava/net/InetAddress;I)V";
  private static final int ADDRESS_PARAMETER = 2;

  public static void premain(String options, Instrumentation jvm) throws Exception {
    Class<?> net = Class.forName("sun.nio.ch.Net");
    LoopbackAgent agent = new LoopbackAgent();
    jvm.addTransformer(agent, true);
    jvm.retransformClasses(net);
    jvm.removeTransformer(agent);
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> type, ProtectionDomain domain, byte[] bytes) {
    if (!"sun/nio/ch/Net".equals(name)) {
      return null;
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    new ClassReader(bytes).accept(new Binding(writer), 0);
    return writer.toByteArray();
  }

  private static final class Binding extends ClassVisitor {
    Binding(ClassVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
      if (!BIND.equals(name + descriptor)) {
        return method;
      }
      return new MethodVisitor(Opcodes.ASM9, method) {
        @Override
        public void visitCode() {
          super.visitCode();
          visitMethodInsn(
              Opcodes.INVOKESTATIC,
              "java/net/InetAddress",
              "getLoopbackAddress",
              "()Ljava/net/InetAddress;",
              false);
          visitVarInsn(Opcodes.ASTORE, ADDRESS_PARAMETER);
        }
      };
    }
  }
}
