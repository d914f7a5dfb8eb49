package ladle.prelink;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import ladle.fs.Deletion;
import ladle.model.Internal;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A step of Ladle's own build. The JVM links each lambda, and each record's equals and hashCode, at
 * its first use, and no archive spares it that. This writes them out as ordinary code.
 */
@Internal
public final class Prelinker {
  private final Map<String, ClassNode> classes = new TreeMap<>();
  private final Path output;

  private Prelinker(Path output) {
    this.output = output;
  }

  /** Takes the folder of compiled classes and resources, and the folder to make of it. */
  public static void main(String[] args) throws IOException {
    Prelinker prelinker = new Prelinker(Path.of(args[1]));
    Deletion.tree(prelinker.output);
    prelinker.read(Path.of(args[0]));
    prelinker.link();
  }

  private void read(Path input) throws IOException {
    try (Stream<Path> files = Files.walk(input)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = input.relativize(file).toString();
        if (!name.endsWith(".class")) {
          write(name, Files.readAllBytes(file));
        } else if (!name.startsWith("ladle/prelink/")) {
          ClassNode type = new ClassNode();
          new ClassReader(Files.readAllBytes(file)).accept(type, 0);
          classes.put(type.name, type);
        }
      }
    }
  }

  private void link() throws IOException {
    for (ClassNode type : classes.values()) {
      for (MethodNode method : type.methods) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
          if (instruction instanceof InvokeDynamicInsnNode site) {
            link(type, method, site);
          }
        }
      }
    }
    // Only now, since a class gains the lambdas of those that are nested in it.
    for (ClassNode type : classes.values()) {
      write(type);
    }
  }

  private void link(ClassNode type, MethodNode method, InvokeDynamicInsnNode site)
      throws IOException {
    if (site.bsm.getName().equals("metafactory")) {
      ClassNode host =
          type.nestHostClass == null ? type : requireNonNull(classes.get(type.nestHostClass));
      ClassNode lambda = LambdaClass.of(site, host);
      write(lambda);
      method.instructions.set(
          site,
          new MethodInsnNode(Opcodes.INVOKESTATIC, lambda.name, LambdaClass.FACTORY, site.desc));
    } else if (site.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")) {
      RecordMethods.writeOut(type, method);
    }
  }

  private void write(ClassNode type) throws IOException {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    write(type.name + ".class", writer.toByteArray());
  }

  private void write(String name, byte[] content) throws IOException {
    Path file = output.resolve(name);
    Files.createDirectories(file.getParent());
    Files.write(file, content);
  }
}
