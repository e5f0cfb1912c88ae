import { Button, Menu } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";

import type { Session } from "../api/schema";
import { paths } from "../lib/paths";
import { Icon } from "../ui/Icon";

export function AccountMenu({ session: { name, role } }: { session: Session }) {
  const { t } = useTranslation();
  const pages = role === "admin" ? (["account", "people", "audit"] as const) : (["account", "audit"] as const);
  return (
    <Menu position="bottom-end" width={180}>
      <Menu.Target>
        <Button
          aria-label={t("account.menu", { name })}
          variant="subtle"
          color="gray"
          c="dimmed"
          px={8}
          maw={180}
          rightSection={<Icon name="down" size={12} />}
        >
          <span className="clip">{name}</span>
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>{t(`roles.${role}.name`)}</Menu.Label>
        {pages.map((page) => (
          <Menu.Item key={page} component={Link} to={paths[page]()}>
            {t(`${page}.title`)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
