import { startI18n } from ".";

await startI18n("en");
