import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ContactSheetScreen } from "@/components/contact-sheet/contact-sheet-screen";
import { AppShell } from "@/components/shell/app-shell";

export const metadata: Metadata = { title: "Contact sheet" };

export default function ContactSheetPage(): ReactNode {
  return (
    <AppShell>
      <ContactSheetScreen />
    </AppShell>
  );
}
