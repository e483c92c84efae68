-- AlterTable
ALTER TABLE "BatchIndex" ADD COLUMN     "judgeTallies" TEXT;

-- AlterTable
ALTER TABLE "Task" ADD COLUMN     "blind" BOOLEAN NOT NULL DEFAULT true,
ADD COLUMN     "pickedAt" TIMESTAMP(3),
ADD COLUMN     "revealed" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "User" ADD COLUMN     "nameKey" TEXT;

-- CreateIndex
CREATE UNIQUE INDEX "User_nameKey_key" ON "User"("nameKey");
