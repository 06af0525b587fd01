package org.cellbraid.it;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(
                    "org.cellbraid.solvers",
                    "org.cellbraid.formats",
                    "org.cellbraid.messages",
                    "org.cellbraid.actors",
                    "org.cellbraid.ops");

    @Test
    void modulesDependOneWayOnly() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("solvers")
                .definedBy("org.cellbraid.solvers..")
                .layer("formats")
                .definedBy("org.cellbraid.formats..")
                .layer("messages")
                .definedBy("org.cellbraid.messages..")
                .layer("actors")
                .definedBy("org.cellbraid.actors..")
                .layer("ops")
                .definedBy("org.cellbraid.ops..")
                .whereLayer("solvers")
                .mayNotAccessAnyLayer()
                .whereLayer("formats")
                .mayOnlyAccessLayers("solvers")
                .whereLayer("messages")
                .mayOnlyAccessLayers("solvers")
                .whereLayer("actors")
                .mayOnlyAccessLayers("solvers", "formats", "messages")
                .check(PRODUCT);
    }

    @Test
    void theLibrariesKnowNeitherPekkoNorKafka() {
        noClasses()
                .that()
                .resideInAnyPackage("org.cellbraid.solvers..", "org.cellbraid.formats..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.pekko..", "org.apache.kafka..", "kafka..")
                .check(PRODUCT);
    }

    @Test
    void theSolversOpenNoFiles() {
        noClasses()
                .that()
                .resideInAPackage("org.cellbraid.solvers..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "io.jhdf..", "com.fasterxml..")
                .check(PRODUCT);
    }

    @Test
    void vectorCodeStaysInTheKernels() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..kernels")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jdk.incubator.vector")
                .check(PRODUCT);
    }

    @Test
    void packagesAreNamedForIdeas() {
        noClasses()
                .should()
                .resideInAnyPackage("..util..", "..utils..", "..impl..", "..common..")
                .check(PRODUCT);
    }
}
