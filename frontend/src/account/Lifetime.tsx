import { NativeSelect } from "@mantine/core";
import { useTranslation } from "react-i18next";

/** The field `days`, in which 0 stands for never. */
export function Lifetime({ choices, initial }: { choices: number[]; initial: number }) {
  const { t } = useTranslation();
  const data = choices.map((count) => ({
    value: String(count),
    label: count ? t("tokens.days", { count }) : t("tokens.never"),
  }));
  return <NativeSelect name="days" label={t("tokens.expires")} data={data} defaultValue={initial} />;
}
