import { Autocomplete } from "@mantine/core";
import { useTranslation } from "react-i18next";

export function ProfileField(props: { profiles: string[]; value: string; onChange: (profile: string) => void }) {
  const { profiles, ...input } = props;
  const { t } = useTranslation();
  return (
    <Autocomplete label={t("newRun.profile")} placeholder={t("newRun.profileDefault")} data={profiles} {...input} />
  );
}
