package dev.linewise;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String INTERNAL = "dev.linewise.internal.";

  /** In the order that a byte takes. */
  private static final List<String> LAYERS =
      List.of("bytes", "problem", "io", "column", "format", "query", "exec", "op");

  private static final JavaClasses CORE =
      new ClassFileImporter()
          .importUrl(Linewise.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void eachLayerUsesOnlyThoseBeforeIt() {
    LayeredArchitecture rule =
        layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .ensureAllClassesAreContainedInArchitectureIgnoring("dev.linewise");
    for (String layer : LAYERS) {
      rule = rule.layer(layer).definedBy(INTERNAL + layer + "..");
    }
    rule = rule.whereLayer(LAYERS.get(0)).mayNotAccessAnyLayer();
    for (int i = 1; i < LAYERS.size(); i++) {
      rule =
          rule.whereLayer(LAYERS.get(i))
              .mayOnlyAccessLayers(LAYERS.subList(0, i).toArray(String[]::new));
    }
    rule.check(CORE);
    slices().matching(INTERNAL + "(**)").should().beFreeOfCycles().check(CORE);
  }

  @Test
  void formatsAndColumnsKnowNoFiles() {
    noClasses()
        .that()
        .resideInAnyPackage(INTERNAL + "format..", INTERNAL + "column..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(INTERNAL + "io..")
        .check(CORE);
  }

  @Test
  void coreKnowsNoEngine() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop..", "org.apache.spark..", "picocli..")
        .check(CORE);
  }
}
